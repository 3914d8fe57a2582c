// Looks up each pixel of the window in whole numbers, so that no size of window can blur it.

struct Viewport {
    corner: vec2<i32>,
    scale: i32,
    lit_rows: i32,
}

@group(0) @binding(0) var screen: texture_2d<f32>;
@group(0) @binding(1) var<uniform> viewport: Viewport;

// One triangle that covers the window.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn shade(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let at = vec2<i32>(position.xy) - viewport.corner;
    let color = textureLoad(screen, at / viewport.scale, 0).rgb;
    // Three quarters in sRGB, as on the CPU, is about this much linear light.
    let light = select(0.53, 1.0, at.y % viewport.scale < viewport.lit_rows);
    return vec4(color * light, 1.0);
}
