//! All that `dotori-sdk` makes public.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    ops::{
        Add, AddAssign, BitAnd, BitOr, BitOrAssign, Div, DivAssign, Mul, MulAssign, Neg,
        RangeBounds, Sub, SubAssign,
    },
};

use dotori_sdk::{fx::*, *};

use super::is;

implements!(Burst: Clone, Copy, Debug, PartialEq, Send, Sync);
functions! {
    Burst:
    const fn new(colors: &'static [Color]) -> Burst;
    const fn count(it: Burst, count: u32) -> Burst;
    const fn aim(it: Burst, degrees: i32, spread: i32) -> Burst;
    const fn speed(it: Burst, slowest: f32, fastest: f32) -> Burst;
    const fn life(it: Burst, shortest: u32, longest: u32) -> Burst;
    const fn gravity(it: Burst, gravity: f32) -> Burst;
    const fn drag(it: Burst, drag: f32) -> Burst;
    const fn size(it: Burst, size: i32) -> Burst;
}

implements!(Particles: Clone, Debug, Default, PartialEq, Send, Sync);
functions! {
    Particles:
    fn emit(it: &mut Particles, burst: Burst, at: impl Into<Point>);
    fn update(it: &mut Particles);
    fn shift(it: &mut Particles, by: impl Into<Vec2>);
    fn clear(it: &mut Particles);
    fn len(it: &Particles) -> usize;
    fn is_empty(it: &Particles) -> bool;
    fn draw(it: &Particles, screen: &mut Screen);
}

implements!(Popups: Clone, Debug, Default, Eq, PartialEq, Send, Sync);
functions! {
    Popups:
    fn add(it: &mut Popups, text: impl Display, at: impl Into<Point>, style: impl Into<TextStyle>);
    fn update(it: &mut Popups);
    fn clear(it: &mut Popups);
    fn len(it: &Popups) -> usize;
    fn is_empty(it: &Popups) -> bool;
    fn draw(it: &Popups, screen: &mut Screen);
}

implements!(Shake: Clone, Copy, Debug, Default, Eq, PartialEq, Send, Sync);
functions! {
    Shake:
    fn start(it: &mut Shake, pixels: i32, ticks: u32);
    fn update(it: &mut Shake);
    fn offset(it: &Shake) -> Point;
}

functions! {
    math:
    fn sin(radians: f32) -> f32;
    fn cos(radians: f32) -> f32;
    fn tan(radians: f32) -> f32;
    fn asin(x: f32) -> f32;
    fn acos(x: f32) -> f32;
    fn atan2(y: f32, x: f32) -> f32;
    fn sqrt(x: f32) -> f32;
    fn hypot(x: f32, y: f32) -> f32;
    fn powf(base: f32, exponent: f32) -> f32;
    fn exp(x: f32) -> f32;
    fn ln(x: f32) -> f32;
    fn floor(x: f32) -> f32;
    fn ceil(x: f32) -> f32;
    fn round(x: f32) -> f32;
    fn wrap(x: f32, period: f32) -> f32;
    fn lerp(from: f32, to: f32, t: f32) -> f32;
    fn approach(value: f32, target: f32, step: f32) -> f32;
    fn progress(ticks: u32, duration: u32) -> f32;
    fn wave(tick: u32, period: u32) -> f32;
    fn ease_in(t: f32) -> f32;
    fn ease_out(t: f32) -> f32;
    fn ease_in_out(t: f32) -> f32;
    fn overshoot(t: f32) -> f32;
    fn arc(t: f32) -> f32;
}

implements!(Color: Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd, Send, Sync);
constants! {
    Color: Color = BLACK, INK, SLATE, GRAY, SILVER, MIST, WHITE, NAVY, COBALT, BLUE, SKY, AQUA,
    TEAL, PINE, FOREST, GREEN, LIME, YELLOW, GOLD, ORANGE, RED, WINE, BARK, BROWN, ACORN, TAN,
    CREAM, BLUSH, PINK, ORCHID, PURPLE, PLUM, TRANSPARENT
}
functions! {
    Color:
    const fn from_index(index: u8) -> Color;
    const fn index(it: Color) -> u8;
    const fn dither(it: Color, level: i32) -> Paint;
    const fn pattern(it: Color, bits: u16) -> Paint;
}

implements!(Recolor: Clone, Copy, Debug, Default, Eq, Hash, PartialEq, Send, Sync);
constants!(Recolor: Recolor = NONE);
functions! {
    Recolor:
    const fn new(pairs: &'static [(Color, Color)]) -> Recolor;
    fn apply(it: Recolor, color: Color) -> Color;
}

implements! {
    Rgb: Clone, Copy, Debug, Default, Display, Eq, Hash, Ord, PartialEq, PartialOrd, Send, Sync
}
fields!(Rgb { r: u8, g: u8, b: u8 });
functions! {
    Rgb:
    const fn new(r: u8, g: u8, b: u8) -> Rgb;
    const fn hex(rgb: u32) -> Rgb;
    const fn to_hex(it: Rgb) -> u32;
    const fn mix(it: Rgb, other: Rgb, amount: f32) -> Rgb;
}

implements!(Context: Clone, Debug, Send, Sync);
functions! {
    Context:
    fn tick(it: &Context) -> u32;
    fn rng(it: &mut Context) -> &mut Rng;
    fn pad(it: &Context, player: usize) -> Pad;
    fn pointer(it: &Context) -> Pointer;
    fn log(it: &mut Context, message: impl Display);
    fn load[T: SaveValue](it: &Context, name: &str) -> Option<T>;
    fn store[T: SaveValue](it: &mut Context, name: &str, value: &T);
    fn erase(it: &mut Context, name: &str);
    fn play(it: &mut Context, sound: Sound);
    fn stop(it: &mut Context, sound: Sound);
    fn stop_sounds(it: &mut Context);
    fn play_music(it: &mut Context, music: Music);
    fn stop_music(it: &mut Context);
    fn fade_out_music(it: &mut Context, ticks: u32);
    fn set_music_volume(it: &mut Context, percent: i32);
    fn fade_music(it: &mut Context, percent: i32, ticks: u32);
    fn set_music_tempo(it: &mut Context, percent: i32);
    fn pause_music(it: &mut Context);
    fn resume_music(it: &mut Context);
}

implements!(Anchor: Clone, Copy, Debug, Default, Eq, Hash, PartialEq, Send, Sync);
const _: fn(Anchor) = |it| match it {
    Anchor::TopLeft
    | Anchor::Top
    | Anchor::TopRight
    | Anchor::Left
    | Anchor::Center
    | Anchor::Right
    | Anchor::BottomLeft
    | Anchor::Bottom
    | Anchor::BottomRight => {}
};

implements!(Direction: Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd, Send, Sync);
constants!(Direction: [Direction; 4] = ALL);
const _: fn(Direction) = |it| match it {
    Direction::Up | Direction::Right | Direction::Down | Direction::Left => {}
};
functions! {
    Direction:
    const fn step(it: Direction) -> Point;
    fn from_step(step: impl Into<Point>) -> Option<Direction>;
    const fn clockwise(it: Direction) -> Direction;
    const fn opposite(it: Direction) -> Direction;
    const fn counterclockwise(it: Direction) -> Direction;
}

implements! {
    Point: Add, Add<(i32, i32)>, AddAssign, AddAssign<(i32, i32)>, Clone, Copy, Debug, Default,
    Div<i32>, DivAssign<i32>, Eq, From<(i32, i32)>, From<Vec2>, Hash, Mul<i32>, MulAssign<i32>, Neg,
    Ord, PartialEq, PartialOrd, Send, Sub, Sub<(i32, i32)>, SubAssign, SubAssign<(i32, i32)>, Sync,
    WholePixels
}
constants!(Point: Point = ZERO);
fields!(Point { x: i32, y: i32 });
functions! {
    Point:
    const fn new(x: i32, y: i32) -> Point;
    fn manhattan_distance(it: Point, other: impl Into<Point>) -> i32;
    fn min(it: Point, other: impl Into<Point>) -> Point;
    fn max(it: Point, other: impl Into<Point>) -> Point;
    fn clamp(it: Point, low: impl Into<Point>, high: impl Into<Point>) -> Point;
}

implements! {
    Rect: Clone, Copy, Debug, Default, Eq, From<(Point, Size)>, From<(i32, i32, i32, i32)>, Hash,
    PartialEq, Send, Sync
}
fields!(Rect { x: i32, y: i32, w: i32, h: i32 });
functions! {
    Rect:
    const fn new(x: i32, y: i32, w: i32, h: i32) -> Rect;
    fn anchored(at: impl Into<Point>, size: impl Into<Size>, anchor: Anchor) -> Rect;
    const fn pos(it: Rect) -> Point;
    const fn size(it: Rect) -> Size;
    const fn right(it: Rect) -> i32;
    const fn bottom(it: Rect) -> i32;
    const fn center(it: Rect) -> Point;
    const fn point(it: Rect, anchor: Anchor) -> Point;
    const fn is_empty(it: Rect) -> bool;
    fn contains(it: Rect, point: impl Into<Point>) -> bool;
    fn overlaps(it: Rect, other: impl Into<Rect>) -> bool;
    fn intersection(it: Rect, other: impl Into<Rect>) -> Option<Rect>;
    fn offset(it: Rect, by: impl Into<Point>) -> Rect;
    const fn inset(it: Rect, by: i32) -> Rect;
    const fn flip_x(it: Rect, flip: bool) -> Rect;
    fn clamp(it: Rect, point: impl Into<Point>) -> Point;
    fn kept_inside(it: Rect, bounds: impl Into<Rect>) -> Rect;
    fn points(it: Rect) -> impl Iterator<Item = Point> + Clone;
}

implements!(Size: Clone, Copy, Debug, Default, Eq, From<(i32, i32)>, Hash, PartialEq, Send, Sync);
fields!(Size { w: i32, h: i32 });
functions! {
    Size:
    const fn new(w: i32, h: i32) -> Size;
}

implements! {
    Vec2: Add, AddAssign, Clone, Copy, Debug, Default, Div<f32>, DivAssign<f32>, From<(f32, f32)>,
    From<Point>, Mul<f32>, MulAssign<f32>, Neg, PartialEq, Send, Sub, SubAssign, Sync
}
constants!(Vec2: Vec2 = ZERO);
fields!(Vec2 { x: f32, y: f32 });
functions! {
    Vec2:
    const fn new(x: f32, y: f32) -> Vec2;
    fn from_angle(radians: f32) -> Vec2;
    fn angle(it: Vec2) -> f32;
    fn dot(it: Vec2, other: Vec2) -> f32;
    fn length(it: Vec2) -> f32;
    fn normalized(it: Vec2) -> Vec2;
    fn lerp(it: Vec2, other: Vec2, t: f32) -> Vec2;
    fn round(it: Vec2) -> Point;
}

implements! {
    Button: BitOr<Button>, BitOr<Buttons>, BitOr<Direction>, Clone, Copy, Debug, Eq,
    From<Direction>, Hash, Ord, PartialEq, PartialOrd, Send, Sync
}
constants!(Button: &'static [Button] = ALL);
const _: fn(Button) = |it| match it {
    Button::Up
    | Button::Down
    | Button::Left
    | Button::Right
    | Button::A
    | Button::B
    | Button::X
    | Button::Y
    | Button::Start => {}
    _ => {}
};
functions! {
    Button:
    const fn name(it: Button) -> &'static str;
    fn from_name(name: &str) -> Option<Button>;
}

implements! {
    Buttons: BitAnd<Button>, BitAnd<Buttons>, BitAnd<Direction>, BitOr<Button>, BitOr<Buttons>,
    BitOr<Direction>, BitOrAssign<Button>, BitOrAssign<Buttons>, BitOrAssign<Direction>, Clone,
    Copy, Debug, Default, Display, Eq, From<Button>, From<Direction>, From<Option<Button>>,
    FromIterator<Button>, Hash, PartialEq, Send, Sub<Button>, Sub<Buttons>, Sub<Direction>, Sync
}
constants!(Buttons: Buttons = NONE, ALL);
functions! {
    Buttons:
    const fn from_bits(bits: u16) -> Buttons;
    const fn bits(it: Buttons) -> u16;
    const fn is_empty(it: Buttons) -> bool;
    const fn contains(it: Buttons, button: Button) -> bool;
    fn iter(it: Buttons) -> impl Iterator<Item = Button>;
}

implements!(Pad: Clone, Copy, Debug, Default, Eq, PartialEq, Send, Sync);
functions! {
    Pad:
    fn advance(it: &mut Pad, held: impl Into<Buttons>);
    fn buttons(it: &Pad) -> Buttons;
    fn held(it: &Pad, buttons: impl Into<Buttons>) -> bool;
    fn pressed(it: &Pad, buttons: impl Into<Buttons>) -> bool;
    fn released(it: &Pad, buttons: impl Into<Buttons>) -> bool;
    fn repeated(it: &Pad, buttons: impl Into<Buttons>) -> bool;
    fn held_ticks(it: &Pad, button: Button) -> u32;
    fn direction(it: &Pad) -> Point;
    fn four_way(it: &Pad) -> Option<Direction>;
}

implements!(Pointer: Clone, Copy, Debug, Default, Eq, PartialEq, Send, Sync);
functions! {
    Pointer:
    fn pos(it: &Pointer) -> Point;
    fn held(it: &Pointer, button: PointerButton) -> bool;
    fn pressed(it: &Pointer, button: PointerButton) -> bool;
    fn released(it: &Pointer, button: PointerButton) -> bool;
}

implements!(PointerButton: Clone, Copy, Debug, Eq, Hash, PartialEq, Send, Sync);
const _: fn(PointerButton) = |it| match it {
    PointerButton::Left | PointerButton::Right => {}
    _ => {}
};

implements!(Layer: Clone, Debug, Send, Sync);
functions! {
    Layer:
    fn touching(it: &Layer, rect: impl Into<Rect>, flags: TileFlags)
        -> impl Iterator<Item = (Point, Tile)>;
    fn take(it: &mut Layer, rect: impl Into<Rect>, flags: TileFlags) -> Vec<(Point, Tile)>;
    fn overlaps(it: &Layer, rect: impl Into<Rect>, flags: TileFlags) -> bool;
    fn slide(it: &Layer, rect: impl Into<Rect>, by: impl WholePixels, solid: TileFlags) -> Slide;
    fn new(sheet: Sheet, size: impl Into<Size>) -> Layer;
    fn blank(it: &Layer, size: impl Into<Size>) -> Layer;
    const fn name(it: &Layer) -> &'static str;
    const fn size(it: &Layer) -> Size;
    const fn tile_size(it: &Layer) -> Size;
    const fn bounds(it: &Layer) -> Rect;
    const fn properties(it: &Layer) -> Properties;
    const fn is_visible(it: &Layer) -> bool;
    fn set_visible(it: &mut Layer, visible: bool);
    fn cell_at(it: &Layer, pixel: impl Into<Point>) -> Point;
    fn cell_rect(it: &Layer, cell: impl Into<Point>) -> Rect;
    fn get(it: &Layer, cell: impl Into<Point>) -> Tile;
    fn set(it: &mut Layer, cell: impl Into<Point>, tile: Tile);
    fn fill(it: &mut Layer, cells: impl Into<Rect>, tile: Tile);
    fn fill_with(it: &mut Layer, cells: impl Into<Rect>, tile_at: impl FnMut(Point) -> Tile);
    fn tiles(it: &Layer) -> impl Iterator<Item = (Point, Tile)>;
}

implements!(Map: Clone, Debug, Send, Sync);
functions! {
    Map:
    fn touching(it: &Map, rect: impl Into<Rect>, flags: TileFlags)
        -> impl Iterator<Item = (Point, Tile)>;
    fn take(it: &mut Map, rect: impl Into<Rect>, flags: TileFlags) -> Vec<(Point, Tile)>;
    fn overlaps(it: &Map, rect: impl Into<Rect>, flags: TileFlags) -> bool;
    fn slide(it: &Map, rect: impl Into<Rect>, by: impl WholePixels, solid: TileFlags) -> Slide;
    const fn name(it: &Map) -> &'static str;
    const fn size(it: &Map) -> Size;
    const fn tile_size(it: &Map) -> Size;
    const fn bounds(it: &Map) -> Rect;
    const fn properties(it: &Map) -> Properties;
    fn cell_at(it: &Map, pixel: impl Into<Point>) -> Point;
    fn cell_rect(it: &Map, cell: impl Into<Point>) -> Rect;
    fn get(it: &Map, cell: impl Into<Point>) -> Tile;
    fn set(it: &mut Map, cell: impl Into<Point>, tile: Tile);
    fn tiles(it: &Map) -> impl Iterator<Item = (Point, Tile)>;
    fn layers(it: &Map) -> &[Layer];
    fn layers_mut(it: &mut Map) -> &mut [Layer];
    fn layer['it](it: &'it Map, name: &str) -> Option<&'it Layer>;
    fn layer_mut['it](it: &'it mut Map, name: &str) -> Option<&'it mut Layer>;
    fn objects(it: &Map) -> impl ExactSizeIterator<Item = Object> + Clone + use<>;
    fn objects_of['a](it: &Map, class: &'a str) -> impl Iterator<Item = Object> + use<'a>;
    fn object(it: &Map, name: &str) -> Option<Object>;
    fn object_by_id(it: &Map, id: u32) -> Option<Object>;
}

implements!(Object: Clone, Copy, Debug, Send, Sync);
functions! {
    Object:
    const fn id(it: Object) -> u32;
    const fn name(it: Object) -> &'static str;
    const fn class(it: Object) -> &'static str;
    const fn layer(it: Object) -> &'static str;
    const fn rect(it: Object) -> Rect;
    const fn pos(it: Object) -> Point;
    const fn rotation(it: Object) -> i32;
    const fn is_visible(it: Object) -> bool;
    const fn shape(it: Object) -> Shape;
    const fn tile(it: Object) -> Tile;
    fn sprite(it: Object) -> Option<Sprite>;
    const fn properties(it: Object) -> Properties;
}

implements!(Properties: Clone, Copy, Debug, Default, PartialEq, Send, Sync);
constants!(Properties: Properties = NONE);
functions! {
    Properties:
    fn get(it: Properties, name: &str) -> Option<Property>;
    fn iter(it: Properties) -> impl ExactSizeIterator<Item = (&'static str, Property)>;
    fn bool(it: Properties, name: &str) -> Option<bool>;
    fn int(it: Properties, name: &str) -> Option<i32>;
    fn float(it: Properties, name: &str) -> Option<f32>;
    fn text(it: Properties, name: &str) -> Option<&'static str>;
    fn color(it: Properties, name: &str) -> Option<Rgb>;
    fn object(it: Properties, name: &str) -> Option<u32>;
    fn table(it: Properties, name: &str) -> Option<Properties>;
    fn list(it: Properties, name: &str) -> Option<&'static [Property]>;
}

implements!(Property: Clone, Copy, Debug, PartialEq, Send, Sync);
const _: fn(Property) = |it| match it {
    Property::Bool(a) => is::<bool>(a),
    Property::Int(a) => is::<i32>(a),
    Property::Float(a) => is::<f32>(a),
    Property::Text(a) => is::<&'static str>(a),
    Property::Color(a, b) => is::<(Rgb, u8)>((a, b)),
    Property::Object(a) => is::<u32>(a),
    Property::Table(a) => is::<Properties>(a),
    Property::List(a) => is::<&'static [Property]>(a),
    _ => {}
};

implements!(Shape: Clone, Copy, Debug, Eq, PartialEq, Send, Sync);
const _: fn(Shape) = |it| match it {
    Shape::Polygon(a) => is::<&'static [Point]>(a),
    Shape::Polyline(a) => is::<&'static [Point]>(a),
    Shape::Text(a) => is::<&'static str>(a),
    Shape::Rect | Shape::Ellipse | Shape::Capsule | Shape::Point => {}
    _ => {}
};

implements!(Slide: Clone, Copy, Debug, Eq, PartialEq, Send, Sync);
fields!(Slide { rect: Rect, blocked_x: bool, blocked_y: bool, .. });

implements!(Tile: Clone, Copy, Debug, Default, Eq, PartialEq, Send, Sync);
constants!(Tile: Tile = EMPTY);
functions! {
    Tile:
    const fn new(number: u32) -> Tile;
    const fn is_empty(it: Tile) -> bool;
    fn is(it: Tile, other: Tile) -> bool;
    const fn has(it: Tile, flags: TileFlags) -> bool;
    const fn flags(it: Tile) -> TileFlags;
    const fn name(it: Tile) -> &'static str;
    const fn symbol(it: Tile) -> Option<char>;
    const fn number(it: Tile) -> Option<u32>;
    const fn properties(it: Tile) -> Properties;
    fn sprite(it: Tile) -> Option<Sprite>;
    fn sprite_at(it: Tile, ticks: u32) -> Option<Sprite>;
    const fn flip_x(it: Tile, flip: bool) -> Tile;
    const fn flip_y(it: Tile, flip: bool) -> Tile;
    fn turn(it: Tile, quarters: i32) -> Tile;
}

implements! {
    TileFlags: BitOr, BitOrAssign, Clone, Copy, Debug, Default, Eq, Hash, PartialEq, Send, Sync
}
constants!(TileFlags: TileFlags = NONE, ANY);
functions! {
    TileFlags:
    const fn or(it: TileFlags, other: TileFlags) -> TileFlags;
    const fn intersects(it: TileFlags, other: TileFlags) -> bool;
}

implements!(Paint: Clone, Copy, Debug, Eq, From<Color>, Hash, PartialEq, Send, Sync);

implements!(Rng: Clone, Debug, Eq, PartialEq, Send, Sync);
functions! {
    Rng:
    const fn new(seed: u64) -> Rng;
    fn fork(it: &mut Rng) -> Rng;
    fn bits(it: &mut Rng) -> u32;
    fn range(it: &mut Rng, range: impl RangeBounds<i32>) -> i32;
    fn float(it: &mut Rng) -> f32;
    fn between(it: &mut Rng, low: f32, high: f32) -> f32;
    fn chance(it: &mut Rng, probability: f32) -> bool;
    fn point_in(it: &mut Rng, area: impl Into<Rect>) -> Point;
    fn pick['a, T](it: &mut Rng, items: &'a [T]) -> Option<&'a T>;
    fn shuffle[T](it: &mut Rng, items: &mut [T]);
}

implements!(HighScore: Clone, Copy, Debug, Eq, PartialEq, Send, Sync);
functions! {
    HighScore:
    fn load(ctx: &Context, name: &'static str) -> HighScore;
    fn get(it: &HighScore) -> u32;
    fn submit(it: &mut HighScore, ctx: &mut Context, score: u32) -> bool;
}

implements!(Screen: Debug, Send, Sync);
functions! {
    Screen:
    fn map(it: &mut Screen, map: &Map, at: impl Into<Point>);
    fn layer(it: &mut Screen, layer: &Layer, at: impl Into<Point>);
    fn sprite(it: &mut Screen, sprite: Sprite, at: impl Into<Point>);
    fn repeat(it: &mut Screen, sprite: Sprite, area: impl Into<Rect>, scroll: impl Into<Point>);
    fn nine_slice(it: &mut Screen, sprite: Sprite, border: i32, area: impl Into<Rect>);
    fn pixels(it: &mut Screen, colors: &[Color], width: i32, at: impl Into<Point>);
    fn clear(it: &mut Screen, paint: impl Into<Paint>);
    fn pixel(it: &mut Screen, at: impl Into<Point>, paint: impl Into<Paint>);
    fn line(it: &mut Screen, from: impl Into<Point>, to: impl Into<Point>, paint: impl Into<Paint>);
    fn rect(it: &mut Screen, area: impl Into<Rect>, paint: impl Into<Paint>);
    fn fill_rect(it: &mut Screen, area: impl Into<Rect>, paint: impl Into<Paint>);
    fn circle(it: &mut Screen, center: impl Into<Point>, radius: i32, paint: impl Into<Paint>);
    fn fill_circle(it: &mut Screen, center: impl Into<Point>, radius: i32, paint: impl Into<Paint>);
    fn ellipse(it: &mut Screen, area: impl Into<Rect>, paint: impl Into<Paint>);
    fn fill_ellipse(it: &mut Screen, area: impl Into<Rect>, paint: impl Into<Paint>);
    fn triangle(it: &mut Screen, corners: [impl Into<Point>; 3], paint: impl Into<Paint>);
    fn fill_triangle(it: &mut Screen, corners: [impl Into<Point>; 3], paint: impl Into<Paint>);
    fn gradient(it: &mut Screen, area: impl Into<Rect>, colors: &[Color]);
    fn tick(it: &Screen) -> u32;
    fn view(it: &Screen) -> Rect;
    fn with_camera[R](it: &mut Screen, top_left: impl Into<Point>,
        draw: impl FnOnce(&mut Screen) -> R) -> R;
    fn with_clip[R](it: &mut Screen, area: impl Into<Rect>, draw: impl FnOnce(&mut Screen) -> R)
        -> R;
    fn with_recolor[R](it: &mut Screen, recolor: Recolor, draw: impl FnOnce(&mut Screen) -> R) -> R;
    fn set_rgb(it: &mut Screen, color: Color, rgb: Rgb);
    fn fade(it: &mut Screen, rgb: Rgb, amount: f32);
    fn log(it: &mut Screen, message: impl Display);
    fn text(it: &mut Screen, text: impl Display, at: impl Into<Point>, style: impl Into<TextStyle>);
}

implements!(Music: Clone, Copy, Debug, Eq, Hash, PartialEq, Send, Sync);

implements!(Sound: Clone, Copy, Debug, Eq, Hash, PartialEq, Send, Sync);
functions! {
    Sound:
    fn pitch(it: Sound, semitones: i32) -> Sound;
    fn volume(it: Sound, percent: i32) -> Sound;
}

implements!(Animation: Clone, Copy, Debug, Eq, Hash, PartialEq, Send, Sync);
functions! {
    Animation:
    const fn new(sheet: Sheet, frames: &'static [(u32, u32)]) -> Animation;
    fn at(it: Animation, ticks: u32) -> Sprite;
    fn once(it: Animation, ticks: u32) -> Sprite;
    const fn duration(it: Animation) -> u32;
    fn frames(it: Animation) -> impl ExactSizeIterator<Item = (Sprite, u32)>;
}

implements!(Sheet: Clone, Copy, Debug, Eq, Hash, PartialEq, Send, Sync);
functions! {
    Sheet:
    const fn get(it: Sheet, index: u32) -> Sprite;
    const fn cell(it: Sheet, column: u32, row: u32) -> Sprite;
    const fn count(it: Sheet) -> u32;
    const fn columns(it: Sheet) -> u32;
    const fn cell_size(it: Sheet) -> Size;
}

implements!(Sprite: Clone, Copy, Debug, Eq, Hash, PartialEq, Send, Sync);
functions! {
    Sprite:
    const fn size(it: Sprite) -> Size;
    fn bounds(it: Sprite, at: impl Into<Point>) -> Rect;
    const fn anchor(it: Sprite, anchor: Anchor) -> Sprite;
    const fn flip_x(it: Sprite, flip: bool) -> Sprite;
    const fn flip_y(it: Sprite, flip: bool) -> Sprite;
    const fn turn(it: Sprite, quarters: i32) -> Sprite;
    const fn rotate(it: Sprite, degrees: i32) -> Sprite;
    const fn scale(it: Sprite, factor: i32) -> Sprite;
    const fn stretch(it: Sprite, w: i32, h: i32) -> Sprite;
    fn crop(it: Sprite, area: impl Into<Rect>) -> Sprite;
    const fn recolor(it: Sprite, recolor: Recolor) -> Sprite;
    fn silhouette(it: Sprite, paint: impl Into<Paint>) -> Sprite;
}

implements!(Align: Clone, Copy, Debug, Default, Eq, Hash, PartialEq, Send, Sync);
const _: fn(Align) = |it| match it {
    Align::Left | Align::Center | Align::Right => {}
    _ => {}
};

implements!(Font: Clone, Copy, Debug, Eq, PartialEq, Send, Sync);
constants!(Font: Font = REGULAR, SMALL);
functions! {
    Font:
    const fn height(it: Font) -> i32;
    const fn line_height(it: Font) -> i32;
    fn has(it: Font, character: char) -> bool;
    fn advance(it: Font, character: char) -> i32;
}

implements!(TextStyle: Clone, Copy, Debug, Eq, From<Color>, From<Paint>, PartialEq, Send, Sync);
functions! {
    TextStyle:
    const fn new(color: Color) -> TextStyle;
    const fn color(it: TextStyle, color: Color) -> TextStyle;
    const fn font(it: TextStyle, font: Font) -> TextStyle;
    const fn scale(it: TextStyle, factor: i32) -> TextStyle;
    const fn align(it: TextStyle, align: Align) -> TextStyle;
    const fn wrap(it: TextStyle, width: i32) -> TextStyle;
    const fn shadow(it: TextStyle, color: Color) -> TextStyle;
    const fn outline(it: TextStyle, color: Color) -> TextStyle;
    fn measure(it: TextStyle, text: impl Display) -> Size;
}

const _: Rect = dotori_sdk::SCREEN;
const _: u32 = dotori_sdk::TICKS_PER_SECOND;
const _: [f32; 2] = [math::PI, math::TAU];
