//! The fields that `--json` prints. Other programs read them, so none may go or change its type.

use serde_json::{Value, json};

use crate::sandbox::{Exit, Sandbox};

/// The value with each leaf replaced by its type, and each array by its last item.
fn shape(value: &Value) -> Value {
    match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), shape(it))).collect(),
        Value::Array(items) => json!([items.last().map(shape)]),
        Value::Number(number) => json!(if number.is_u64() { "whole" } else { "real" }),
        Value::String(_) => json!("text"),
        Value::Bool(_) => json!("bool"),
        Value::Null => Value::Null,
    }
}

fn shape_of(arguments: &str) -> Value {
    let sandbox = Sandbox::with_cartridge();
    sandbox.write("home/carts/dot.cart", sandbox.read("dot.cart"));
    shape(&serde_json::from_str(&sandbox.dotori(arguments).exits_with(0).out).unwrap())
}

#[test]
fn list_keeps_its_fields() {
    let cart = json!({
        "id": "text", "title": "text", "author": "text", "version": "text", "description": "text",
        "players": "whole", "pointer": "bool", "file": "text",
    });
    assert_eq!(shape_of("list --json"), json!([cart]));
}

#[test]
fn inspect_keeps_its_fields() {
    let expected = json!({
        "id": "text", "title": "text", "author": "text", "version": "text", "description": "text",
        "players": "whole", "pointer": "bool", "has_label": "bool", "demo_ticks": "whole",
        "file_bytes": "whole", "container_version": "whole", "abi_version": "whole",
        "assets": {
            "colors": "whole", "sprites": "whole", "fonts": "whole", "effects": "whole",
            "tunes": "whole",
        },
        "sections": [
            { "tag": "text", "required": "bool", "stored_bytes": "whole", "unpacked_bytes": "whole" },
        ],
    });
    assert_eq!(shape_of("inspect dot.cart --json"), expected);
}

#[test]
fn bench_keeps_its_fields_and_gives_null_for_what_it_does_not_meter() {
    let metered = json!({ "used": "whole", "tick": "whole", "limit": "whole" });
    let unmetered = json!({ "used": null, "tick": null, "limit": "whole" });
    for (cart, sandboxed) in [("dot.cart", &metered), ("snake", &unmetered)] {
        let expected = json!({
            "ticks": "whole", "seconds": "real", "ticks_per_second": "real",
            "slowest_tick": { "tick": "whole", "seconds": "real" },
            "peaks": {
                "start_fuel": sandboxed, "update_fuel": sandboxed, "draw_fuel": sandboxed,
                "memory_bytes": sandboxed,
                "command_bytes": metered, "pixels": metered, "save_bytes": metered,
            },
        });
        assert_eq!(shape_of(&format!("bench {cart} --replay dot.replay --json")), expected);
    }
}
