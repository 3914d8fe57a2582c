//! How a line is read, and which line a pad gets.

use super::{PadControl::*, *};

const GUID: &str = "03000000341200007856000011010000";
const FIRST_BUTTON: u32 = 0x1_0120;
const FIRST_AXIS: u32 = 0x3_0000;

fn database(lines: &str) -> Database {
    let mut database = Database::empty(Platform::Linux);
    assert_eq!(database.add(lines), [""; 0]);
    database
}

/// What the first button is, on a pad whose name has the CRC-16's published check value, bb3d.
fn first_button(lines: &str) -> Option<PadControl> {
    let info = large_pad(Platform::Linux, GUID, "123456789");
    Some(database(lines).find(&info)?.rules[0].control)
}

#[test]
fn halves_and_inversions_are_read_on_both_sides() {
    let info = large_pad(Platform::Linux, GUID, "");
    for (fields, value, expected) in [
        ("lefty:a0", -1.0, &[StickUp][..]),
        ("lefty:a0~", -1.0, &[StickDown]),
        ("lefty:a0~", 1.0, &[StickUp]),
        ("-lefty:+a0", 1.0, &[StickUp]),
        ("-lefty:+a0", -1.0, &[]),
        ("leftx:+a0", 0.1, &[StickLeft]),
        ("leftx:+a0", 0.5, &[]),
        ("leftx:+a0", -1.0, &[]),
        ("lefttrigger:a0~", -1.0, &[LeftTrigger]),
        ("lefttrigger:a0", 0.0, &[]),
        ("a:+a0~", 0.1, &[South]),
        ("a:+a0~", 1.0, &[]),
        (" DPUP : -a0 , b:, paddle1:b3", -1.0, &[DPadUp]),
    ] {
        let database = database(&format!("{GUID},Pad,{fields}"));
        assert_eq!(held(&database, &info, FIRST_AXIS, value), expected, "{fields} at {value}");
    }
}

#[test]
fn a_checksum_in_a_field_or_in_the_guid_must_be_that_of_the_name() {
    assert_eq!(first_button(&format!("{GUID},Pad,a:b0,crc:bb3d,")), Some(South));
    assert_eq!(first_button(&format!("{GUID},Pad,a:b0,crc:bb3e,")), None);
    assert_eq!(first_button(&format!("03003dbb{},Pad,a:b0", &GUID[8..])), Some(South));
    assert_eq!(first_button(&format!("03003ebb{},Pad,a:b0", &GUID[8..])), None);
    assert_eq!(first_button(&format!("{GUID},A,crc:bb3d,a:b0\n{GUID},B,b:b0")), Some(South));
}

#[test]
fn a_checksum_only_ranks_lines_where_the_system_renames_pads() {
    let mut database = Database::empty(Platform::Windows);
    database.add(&format!("{GUID},Pad,a:b0,crc:1234"));
    let info = large_pad(Platform::Windows, GUID, "HID-compliant game controller");
    assert_eq!(held(&database, &info, 0, 1.0), [South]);
}

#[test]
fn another_version_is_used_if_the_pad_has_none_of_its_own_and_has_its_parts() {
    let other = "03000000341200007856000099990000";
    assert_eq!(first_button(&format!("{other},Pad,a:b0")), Some(South));
    assert_eq!(first_button(&format!("{other},Pad,a:b0\n{GUID},Pad,b:b0")), Some(East));
    assert_eq!(first_button(&format!("{other},Pad,a:b0,b:b999")), None);
    assert_eq!(first_button("03000000341200007956000011010000,Pad,a:b0"), None);
}

#[test]
fn a_later_line_wins_unless_its_platform_or_its_hint_rules_it_out() {
    let after = |extra| first_button(&format!("{GUID},A,a:b0\r\n\n# Mine\n{GUID},B,b:b0,{extra}"));
    assert_eq!(after("platform:Linux,"), Some(East));
    assert_eq!(after("platform:Windows,"), Some(South));
    assert_eq!(after("hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"), Some(East));
    assert_eq!(after("hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"), Some(South));
}

#[test]
fn a_pad_with_no_vendor_is_found_by_its_name() {
    let info = large_pad(Platform::Linux, "05000000000000000000000001000000", "Lic Pro Controller");
    let database = database("050000004c69632050726f20436f6e00,Pad,a:b0");
    assert_eq!(held(&database, &info, FIRST_BUTTON, 1.0), [South]);
}

#[test]
fn linux_parts_are_numbered_as_sdl_numbers_them() {
    let buttons = [0x1_0100, 0x1_0130, 0x1_02c0, 0x1_009e];
    let axes = [
        (0x3_0000, -1..=1),
        (0x3_0012, -1..=1),
        (0x3_0013, -1..=1),
        (0x3_0014, 0..=255),
        (0x3_0028, 0..=255),
    ];
    let info = PadInfo::new(Platform::Linux, [0; 16], "", &buttons, &axes);
    assert_eq!(info.buttons, [0x1_0130, 0x1_02c0, 0x1_009e, 0x1_0100]);
    assert_eq!(info.axes, [0x3_0000, 0x3_0014, 0x3_0028]);
    assert_eq!(info.hats, [[0x3_0012, 0x3_0013]]);
}

#[test]
fn a_bad_line_is_named_with_its_cause_and_the_rest_apply() {
    for (line, cause) in [
        ("nonsense".into(), "it is not a mapping"),
        ("0300\u{1b},Pad,a:b0".into(), "`0300\\u{1b}` is not a GUID"),
        (format!("{GUID},Pad,a"), "`a` has no colon"),
        (format!("{GUID},Pad,dpupp:b0"), "`dpupp:b0` names no control"),
        (format!("{GUID},Pad,a:버튼"), "`a:버튼` names no part"),
        (format!("{GUID},Pad,a:b0,crc:xyz"), "`crc:xyz` is not a checksum"),
    ] {
        let mut database = Database::empty(Platform::Linux);
        let faults = database.add(&format!("{GUID},Pad,b:b0\n{line}"));
        assert!(faults.concat().starts_with(&format!("line 2: {cause}")), "{faults:?}");
        let info = large_pad(Platform::Linux, GUID, "");
        assert_eq!(held(&database, &info, FIRST_BUTTON, 1.0), [East]);
    }
}
