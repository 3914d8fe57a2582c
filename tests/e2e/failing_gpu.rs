//! Play goes on whatever the GPU does.

use std::fs;

use dotori_machine::Image;
use dotori_sdk::{Rect, Rgb};

use crate::harness::{Console, Desktop, mock_gpu};

const TAKEOVER: &str = "warning: the GPU has failed, so the CPU takes over";

/// The probe's picture at scale 2, whose only moving part is a square on row 90.
struct ProbePicture {
    first: Image,
    background: Rgb,
    square: Rgb,
}

impl ProbePicture {
    fn render(desktop: &Desktop) -> Self {
        desktop.run("render probe --frames 1 -o probe.png");
        let first = Image::from_png(&fs::read(desktop.path("probe.png")).unwrap()).unwrap();
        let background = first.get((300, 90)).unwrap();
        let square = first.get((2, 90)).unwrap();
        assert_ne!(background, square);
        Self { first, background, square }
    }

    /// Where the square is, if every pixel of a window is right.
    fn square_in(&self, window: &Image) -> Option<i32> {
        let x = (0..320).find(|x| window.get((x * 2, 180)) == Some(self.square))?;
        let expected = Image::from_fn(320, 180, |at| match at.y {
            _ if Rect::new(x, 90, 4, 4).contains(at) => self.square,
            90..94 => self.background,
            _ => self.first.get(at).unwrap(),
        });
        (*window == expected.scaled(2)).then_some(x)
    }
}

/// Checks the picture, the keys, the save and the recording after a fault, and gives the log.
fn play_through(desktop: Desktop, fault: &str) -> String {
    let probe = ProbePicture::render(&desktop);
    let mut command = desktop.console("run probe --mute --scale 2 --record run.replay");
    mock_gpu::install(&desktop, &mut command, fault);
    let console = Console::start(&desktop, &mut command).focused();
    console.says(mock_gpu::FAILING).plays_on(2);

    let before = console.shows("the probe", |image| probe.square_in(image).is_some());
    console.shows("a later frame", |image| *image != before && probe.square_in(image).is_some());
    console.tap("z").says("counted 1");
    let log = console.close(0);

    assert!(!log.contains("panicked"), "{log}");
    assert!(desktop.run("verify probe --replay run.replay").contains("played"));
    assert!(desktop.run("run probe --mute --frames 0").contains("started with 1"));
    log
}

fn hands_over_once(start: fn() -> Desktop, fault: &str) {
    let log = play_through(start(), fault);
    assert_eq!(log.matches(TAKEOVER).count(), 1, "{log}");
}

fn says_nothing(start: fn() -> Desktop, fault: &str) {
    let log = play_through(start(), fault);
    assert!(!log.contains("warning"), "{log}");
}

fn wayland() -> Desktop {
    Desktop::start_wayland(1)
}

#[test]
#[ignore = "needs Xvfb, sway and a Vulkan driver"]
fn a_gpu_with_no_swap_chain_is_passed_over() {
    says_nothing(Desktop::start, "swapchain");
    says_nothing(wayland, "swapchain");
}

#[test]
#[ignore = "needs Xvfb, sway and a Vulkan driver"]
fn the_cpu_takes_over_from_a_gpu_that_is_lost_in_presenting() {
    hands_over_once(Desktop::start, "present_lost");
    hands_over_once(wayland, "present_lost");
}

#[test]
#[ignore = "needs Xvfb, sway and a Vulkan driver"]
fn the_cpu_takes_over_from_a_gpu_that_is_lost_in_submitting() {
    hands_over_once(Desktop::start, "submit_lost");
    hands_over_once(wayland, "submit_lost");
}

#[test]
#[ignore = "needs Xvfb, sway and a Vulkan driver"]
fn the_cpu_takes_over_from_a_gpu_that_gives_no_more_frames() {
    hands_over_once(Desktop::start, "outdated_ever");
    hands_over_once(wayland, "outdated_ever");
}

#[test]
#[ignore = "needs Xvfb, sway and a Vulkan driver"]
fn a_gpu_that_misses_one_frame_carries_on() {
    says_nothing(Desktop::start, "outdated_twice");
    says_nothing(wayland, "outdated_twice");
}

#[test]
#[ignore = "needs sway and a Vulkan driver"]
fn the_new_window_is_fullscreen_if_the_old_one_was() {
    let desktop = Desktop::start_wayland(2);
    let mut command = desktop.console("run probe --mute --scale 2 --fullscreen");
    mock_gpu::install(&desktop, &mut command, "present_lost");
    let console = Console::start(&desktop, &mut command).focused();
    console.says(TAKEOVER).plays_on(2).has_size(1280, 800).tap("F11").has_size(640, 360);
}
