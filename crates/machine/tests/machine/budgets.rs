//! What a tick may cost in memory.

use allocation_counter::measure;
use dotori_machine::{Game, Input, Machine, Snapshot, testing::Tester};

use crate::carts::Crowd;

fn crowd(count: u32) -> Snapshot {
    Tester::<Crowd>::new(0).arrange(|crowd| crowd.count = count).machine().snapshot()
}

fn play(machine: &mut Machine, ticks: u32, rgba: &mut [u8]) {
    for _ in 0..ticks {
        machine.update(Input::NONE).unwrap();
        machine.draw().unwrap().write_rgba(rgba);
        std::hint::black_box(machine.samples());
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut machine = Machine::new(&Game::native::<Crowd>(), 0, &[]).unwrap();
    let mut rgba = vec![0; 320 * 180 * 4];
    assert_ne!(measure(|| play(&mut machine, 1, &mut rgba)).count_total, 0, "buffers grow once");
    assert_eq!(measure(|| play(&mut machine, 200, &mut rgba)).count_total, 0);
}

#[test]
fn ten_times_the_drawing_needs_ten_times_the_commands_and_pixels() {
    let mut machine = Machine::new(&Game::native::<Crowd>(), 0, &[]).unwrap();
    let [few, many] = [100, 1000].map(|count| {
        machine.restore(&crowd(count)).unwrap();
        machine.draw().unwrap();
        (machine.usage().command_bytes, machine.usage().pixels)
    });
    assert_eq!(many, (few.0 * 10, few.1 * 10));
}
