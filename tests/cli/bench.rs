//! `dotori bench`.

use serde_json::{Value, json};

use crate::sandbox::{Exit, Sandbox};

#[test]
fn bench_reports_speed_and_the_peak_of_each_limit() {
    let sandbox = Sandbox::with_cartridge();
    let json: Value = serde_json::from_str(
        &sandbox.dotori("bench dot.cart --replay dot.replay --json").succeeds(),
    )
    .unwrap();
    assert_eq!(json["ticks"], 30);
    let [rate, seconds] = ["ticks_per_second", "seconds"].map(|key| json[key].as_f64().unwrap());
    assert!((rate * seconds - 30.0).abs() < 0.01);
    assert!((seconds / 30.0..seconds).contains(&json["slowest_tick"]["seconds"].as_f64().unwrap()));
    let peaks = &json["peaks"];
    assert_eq!(peaks["save_bytes"], json!({ "used": 8, "tick": 21, "limit": 8192 }));
    assert_eq!(peaks["command_bytes"], json!({ "used": 24, "tick": 1, "limit": 1 << 20 }));
    assert_eq!(peaks["memory_bytes"]["used"], 65536);
    assert!(peaks["update_fuel"]["used"].as_u64() > peaks["draw_fuel"]["used"].as_u64());

    let linked = sandbox.dotori("bench snake --replay dot.replay").succeeds();
    assert!(linked.starts_with("30 ticks in ") && !linked.contains("Fuel in"), "{linked}");
    sandbox.write("empty.replay", "dotori-replay 1");
    sandbox.dotori("bench snake --replay empty.replay").fails_saying("has no ticks to time");
}
