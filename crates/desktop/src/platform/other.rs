//! Systems on which the console has only what winit gives it.

use std::sync::Arc;

use winit::{event_loop::EventLoop, window::Window};

use crate::display::UserEvent;

pub fn hook_shutdown(_: &EventLoop<UserEvent>) {}

pub struct Services;

impl Services {
    pub fn new(_: &Arc<Window>) -> Self {
        Self
    }

    pub fn keep_awake(&mut self, _: bool) {}
}
