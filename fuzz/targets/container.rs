//! A cartridge file. One that is accepted must read back the same after it is written again.
//!
//! The first byte says how much of the file is made here, so that most inputs have true checksums,
//! lengths and compression.
#![no_main]

use dotori_cartridge::Cartridge;
use dotori_fuzz::{check_message, read_all, seeds};
use flate2::{Compression, read::DeflateEncoder};

const WHOLE_FILE: u8 = 0;
const BODY: u8 = 1;
const SECTIONS: u8 = 2;
const SECTIONS_IN_PNG: u8 = 3;
/// This separates the sections, each of which is a tag, its flags, its encoding and its unpacked
/// data.
const NEXT_SECTION: u8 = 0xfd;

/// A memory, a mutable global, and the three exports, each of which sends no commands.
const MODULE: &[u8] = b"\0asm\x01\0\0\0\
    \x01\x13\x03\x60\x02\x7e\x7f\x01\x7e\x60\x04\x7e\x7f\x7f\x7f\x01\x7e\x60\0\x01\x7e\
    \x03\x04\x03\0\x01\x02\x05\x03\x01\0\x01\x06\x06\x01\x7f\x01\x41\0\x0b\
    \x07\x37\x04\x06memory\x02\0\x0cdotori_start\0\0\x0ddotori_update\0\x01\x0bdotori_draw\0\x02\
    \x0a\x10\x03\x04\0\x42\0\x0b\x04\0\x42\0\x0b\x04\0\x42\0\x0b";

libfuzzer_sys::fuzz_target!(init: write_corpus(), |input: &[u8]| {
    if let Ok(cartridge) = Cartridge::from_bytes(file(input)).map_err(check_message) {
        check(&cartridge);
    }
});

fn check(cartridge: &Cartridge) {
    let Ok(_) = cartridge.game().map_err(check_message) else { return };
    let code = cartridge.code().unwrap();
    let pack = cartridge.pack().unwrap();
    let written = Cartridge::new(cartridge.info(), &code, &pack).unwrap();
    let read = Cartridge::from_bytes(written.bytes()).unwrap();
    assert_eq!(read.info(), cartridge.info());
    assert_eq!((read.code().unwrap(), read.pack().unwrap()), (code, pack));
}

fn file(input: &[u8]) -> Vec<u8> {
    let Some((form, rest)) = input.split_first() else { return Vec::new() };
    match form % 4 {
        WHOLE_FILE => rest.into(),
        BODY => sealed(rest),
        SECTIONS => sealed(&body(rest)),
        _ => {
            let container = chunk(b"doTr", &sealed(&body(rest)));
            [b"\x89PNG\r\n\x1a\n", &container[..], &chunk(b"IEND", &[])].concat()
        }
    }
}

fn body(sections: &[u8]) -> Vec<u8> {
    let sections = sections.split(|&byte| byte == NEXT_SECTION);
    let sections: Vec<_> = sections.filter_map(|bytes| bytes.split_first_chunk::<6>()).collect();
    let mut body = [1, 1, sections.len() as u16].map(u16::to_le_bytes).concat();
    for (head @ [.., encoding], data) in sections {
        let stored = match encoding {
            1 => read_all(DeflateEncoder::new(data, Compression::fast())),
            _ => data.into(),
        };
        let sizes = [data.len(), stored.len()].map(|size| (size as u32).to_le_bytes());
        body.extend([head, sizes.as_flattened(), &stored].concat());
    }
    body
}

fn sealed(body: &[u8]) -> Vec<u8> {
    let numbers = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [b"DOTORI\x1a\n", numbers.as_flattened(), body].concat()
}

fn chunk(tag: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let tagged = [tag, data].concat();
    let numbers = [data.len() as u32, crc32fast::hash(&tagged)].map(u32::to_be_bytes);
    [&numbers[0], &tagged[..], &numbers[1]].concat()
}

fn write_corpus() {
    let label = dotori_machine::Image::new(160, 90, dotori_sdk::Rgb::hex(0)).to_png().unwrap();
    let sections: [&[u8]; 6] = [
        b"INFO\x01\0id moth\ntitle M\nauthor A\nversion 1\ndescription B\nplayers 2\npointer 1",
        &[b"CODE\x01\x01", MODULE].concat(),
        &[&b"PACK\x01\x01"[..], &[0; 20]].concat(),
        b"DEMO\0\0dotori-replay 1\n30 a",
        b"note\0\0",
        &[b"LABL\0\0", &label[..]].concat(),
    ];
    let [plain, labelled] = [&sections[..5], &sections].map(|all| all.join(&NEXT_SECTION));
    let with_form = |form: u8, rest: &[u8]| [&[form], rest].concat();
    let in_png = with_form(SECTIONS_IN_PNG, &plain);
    Cartridge::from_bytes(file(&in_png)).and_then(|cartridge| cartridge.game()).unwrap();
    let others = [
        with_form(WHOLE_FILE, &file(&in_png)),
        with_form(BODY, &body(&plain)),
        with_form(SECTIONS, &labelled),
    ];
    seeds::write_corpus("container", others.into_iter().chain([in_png]));
}
