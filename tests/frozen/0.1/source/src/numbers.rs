//! A digest of what each of the SDK's functions gives, to the last bit.

use dotori_sdk::{math::*, prelude::*};

type Curve = fn(f32) -> f32;

const CURVES: [(&str, Curve); 24] = [
    ("sin", |x| sin(40.0 * x)),
    ("cos", |x| cos(40.0 * x)),
    ("tan", |x| tan(9.0 * x)),
    ("asin", asin),
    ("acos", acos),
    ("atan2", |x| atan2(x, x - 0.3)),
    ("sqrt", |x| sqrt(x + 1.0)),
    ("hypot", |x| hypot(x, 0.7)),
    ("powf", |x| powf(x + 1.0, 2.3)),
    ("exp", |x| exp(9.0 * x)),
    ("ln", |x| ln(x + 1.5)),
    ("whole", |x| floor(9.0 * x) + 30.0 * ceil(9.0 * x) + 900.0 * round(9.0 * x)),
    ("wrap", |x| wrap(9.0 * x, PI)),
    ("lerp", |x| lerp(0.1, TAU, x)),
    ("approach", |x| approach(x, 0.2, 0.3)),
    ("wave", |x| wave((500.0 * x + 500.0) as u32, 37) + progress((90.0 * x) as u32, 70)),
    ("ease in", ease_in),
    ("ease out", ease_out),
    ("in out", ease_in_out),
    ("overshoot", overshoot),
    ("arc", arc),
    ("angle", |x| Vec2::from_angle(9.0 * x).lerp(Vec2::new(1.0, 2.0), 0.3).angle()),
    ("length", |x| {
        Vec2::new(x, 0.4).normalized().dot(Vec2::new(3.0, x)) + Vec2::new(x, 1.0).length()
    }),
    ("rounding", |x| {
        (Vec2::new(9.0 * x, 0.0).round().x * 30 + Point::from(Vec2::new(9.0 * x, 0.0)).x) as f32
    }),
];

/// FNV-1a, a word at a time.
fn digest(words: impl IntoIterator<Item = u32>) -> u32 {
    words.into_iter().fold(0x811c_9dc5, |hash, word| (hash ^ word).wrapping_mul(0x0100_0193))
}

pub fn draw(screen: &mut Screen) {
    let rng = &mut Rng::new(screen.tick().into());
    let inputs = [(); 32].map(|()| rng.between(-1.0, 1.0));
    let curves = CURVES.map(|(name, curve)| (name, digest(inputs.map(|x| curve(x).to_bits()))));
    let others = [("chance", chance(rng)), ("boxes", boxes(rng))];
    for (index, (name, digest)) in (0..).zip(curves.into_iter().chain(others)) {
        let at = Point::new(8 + index / 13 * 150, 8 + index % 13 * 11);
        screen.text(name, at, Color::SKY);
        screen.text(format_args!("{digest:08x}"), at + (60, 0), Color::WHITE);
    }
}

fn chance(rng: &mut Rng) -> u32 {
    let mut deck = [1, 2, 3, 4, 5, 6, 7];
    rng.shuffle(&mut deck);
    let picked = rng.pick(&deck).copied().unwrap_or(0);
    let drawn = [rng.fork().bits(), rng.float().to_bits(), rng.chance(0.5).into(), picked];
    digest(deck.into_iter().chain(drawn).chain([rng.range(-5..=900) as u32]))
}

fn boxes(rng: &mut Rng) -> u32 {
    let [a, b] =
        [(); 2].map(|()| Rect::from((rng.point_in((-20, -20, 40, 40)), Size::new(25, 15))));
    let shared = a.intersection(b).unwrap_or_default();
    let points = [
        shared.point(Anchor::BottomRight),
        a.clamp(b.center()),
        a.inset(3).kept_inside(b).pos(),
        a.flip_x(true).pos() / 3,
        Direction::ALL[rng.range(0..4) as usize].counterclockwise().step(),
        Point::new(a.pos().manhattan_distance(b.pos()), a.contains(b.pos()).into()),
    ];
    digest(points.into_iter().flat_map(|point| [point.x as u32, point.y as u32]))
}
