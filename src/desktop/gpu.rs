//! Shows the picture through `pixels`, with a pass that places it exactly as the CPU would.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use anyhow::{Result, ensure};
use dotori_sdk::{Rect, SCREEN};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use super::viewport::Viewport;

pub struct Gpu {
    pixels: Pixels<'static>,
    pipeline: wgpu::RenderPipeline,
    bind_group: wgpu::BindGroup,
    uniforms: wgpu::Buffer,
    surface: Rect,
    /// Set by wgpu, which would otherwise panic.
    failed: Arc<AtomicBool>,
}

impl Gpu {
    pub fn new(window: Arc<Window>) -> Result<Self> {
        let size = window.inner_size();
        let (width, height) = (size.width.clamp(1, 2048), size.height.clamp(1, 2048));
        let texture = SurfaceTexture::new(width, height, window);
        // Ticks follow the clock, so presenting should not wait. Without this mode it is vsync.
        let pixels = PixelsBuilder::new(SCREEN.w as u32, SCREEN.h as u32, texture)
            .present_mode(wgpu::PresentMode::Mailbox)
            .build()?;

        let (device, failed) = (pixels.device(), Arc::new(AtomicBool::new(false)));
        let flag = failed.clone();
        device.on_uncaptured_error(Arc::new(move |_| flag.store(true, Ordering::Relaxed)));
        let pipeline = pipeline(device, pixels.render_texture_format());
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 16,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let screen = pixels.texture().create_view(&Default::default());
        let resources = [wgpu::BindingResource::TextureView(&screen), uniforms.as_entire_binding()];
        let entries = (0..).zip(resources);
        let entries = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        });
        let surface = Rect::new(0, 0, width as i32, height as i32);
        Ok(Self { pixels, pipeline, bind_group, uniforms, surface, failed })
    }

    /// Whether the driver only simulates a GPU.
    pub fn is_software(&self) -> bool {
        self.pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn present(&mut self, rgba: &[u8], viewport: Viewport, scanlines: bool) -> Result<()> {
        let Viewport { window, picture, scale } = viewport;
        if self.surface != window {
            self.pixels.resize_surface(window.w as u32, window.h as u32)?;
            self.surface = window;
        }
        self.pixels.frame_mut().copy_from_slice(rgba);
        let uniforms = [picture.x, picture.y, scale, viewport.lit_rows(scanlines)];
        let shown = picture.intersection(window).unwrap_or_default();
        self.pixels.render_with(|encoder, view, context| {
            let bytes = uniforms.map(i32::to_ne_bytes);
            context.queue.write_buffer(&self.uniforms, 0, bytes.as_flattened());
            let ops = wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            };
            let target = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.bind_group, &[]);
            pass.set_scissor_rect(shown.x as u32, shown.y as u32, shown.w as u32, shown.h as u32);
            pass.draw(0..3, 0..1);
            Ok(())
        })?;
        ensure!(!self.failed.swap(false, Ordering::Relaxed), "the graphics driver refused a frame");
        Ok(())
    }
}

fn pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("gpu.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview: None,
        cache: None,
    })
}
