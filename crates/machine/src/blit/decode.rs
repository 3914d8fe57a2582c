//! Reads a frame's commands and hands each to the code that draws it.

use dotori_sdk::{
    Rgb,
    abi::{Malformed, Reader, cell, op, sprite_flag as flag},
};

use super::{
    Art,
    sprites::Pose,
    target::{Area, Ink, NO_SWAPS, Swaps, TRANSPARENT, Target},
};
use crate::{Fault, Frame, log::Log};

/// What a fade of the whole palette is charged, in pixels.
const FADE_COST: u64 = 1024;

pub(super) fn run(
    commands: &[u8],
    art: &Art,
    frame: &mut Frame,
    log: &mut Log,
) -> Result<u64, Fault> {
    let target = &mut Target::new(&mut frame.pixels[..]);
    let reader = &mut Reader::new(commands);
    while let Ok(opcode) = reader.u8() {
        match opcode {
            op::LOG => log.push(reader.text()?),
            op::CAMERA => target.camera = (reader.i32()?.into(), reader.i32()?.into()),
            op::CLIP => target.clip = small_area(reader)?.within(Area::SCREEN),
            op::RECOLOR => target.swaps = swaps(reader)?,
            op::SET_RGB => {
                let [color, r, g, b] = reader.array()?;
                frame.palette[usize::from(color)] = [r, g, b, 255];
            }
            op::FADE => {
                let [r, g, b, amount] = reader.array()?;
                target.touched += FADE_COST;
                for entry in &mut frame.palette {
                    let rgb = Rgb::new(entry[0], entry[1], entry[2]).mix(Rgb { r, g, b }, amount);
                    *entry = [rgb.r, rgb.g, rgb.b, 255];
                }
            }
            op::CLEAR..=op::FILL_TRIANGLE => shape(opcode, reader, target)?,
            op::SPRITE | op::REPEAT => sprite(opcode, reader, art, target)?,
            op::TILES => tiles(reader, art, target)?,
            op::PIXELS => {
                let area = small_area(reader)?;
                target.pixels(area, reader.bytes((area.w() * area.h()) as usize)?);
            }
            op::TEXT => {
                let (ink, font, scale) = (ink(reader, target)?, reader.u16()?, reader.u8()?);
                let at = spot(reader, target)?;
                target.text(reader.text()?, art.font(font)?, scale.into(), at, ink)?;
            }
            _ => {
                let cause = format_args!("opcode {opcode:#04x} means nothing in a draw");
                return Err(Fault::bad_command(cause));
            }
        }
        target.check_budget()?;
    }
    Ok(target.touched)
}

fn shape(opcode: u8, reader: &mut Reader, target: &mut Target) -> Result<(), Malformed> {
    let ink = ink(reader, target)?;
    if opcode == op::CLEAR {
        target.fill_rect(Area::SCREEN, ink);
        return Ok(());
    }
    let at = spot(reader, target)?;
    match opcode {
        op::PIXEL => target.fill_rect(Area::new(at.0, at.1, 1, 1), ink),
        op::LINE => target.line(at, spot(reader, target)?, ink),
        op::RECT => target.rect(sized(at, reader)?, ink),
        op::FILL_RECT => target.fill_rect(sized(at, reader)?, ink),
        op::CIRCLE | op::FILL_CIRCLE => {
            target.circle(at, reader.i32()?.into(), opcode == op::FILL_CIRCLE, ink);
        }
        op::ELLIPSE | op::FILL_ELLIPSE => {
            target.ellipse(sized(at, reader)?, opcode == op::FILL_ELLIPSE, ink);
        }
        _ => target.fill_triangle([at, spot(reader, target)?, spot(reader, target)?], ink),
    }
    Ok(())
}

fn sprite(opcode: u8, reader: &mut Reader, art: &Art, target: &mut Target) -> Result<(), Fault> {
    let flags = reader.u8()?;
    let mut pose = Pose::new(art.sprite(reader.u32()?)?, flags);
    let at = spot(reader, target)?;
    if flags & flag::CROP != 0 {
        pose.crop = small_area(reader)?.within(pose.crop);
        pose.size = pose.natural_size();
    }
    if flags & flag::STRETCH != 0 {
        pose.size = (reader.u16()?.into(), reader.u16()?.into());
    }
    if flags & flag::ROTATE != 0 {
        pose.degrees = reader.u16()? % 360;
    }
    if flags & flag::SILHOUETTE != 0 {
        pose.silhouette = Some(ink(reader, target)?);
    }
    let swaps = if flags & flag::RECOLOR != 0 { Some(swaps(reader)?) } else { None };
    pose.swaps = swaps.as_ref();
    if opcode == op::SPRITE {
        target.sprite(&pose, at);
    } else {
        let area = sized(at, reader)?;
        target.repeat(&pose, area, (reader.i32()?.into(), reader.i32()?.into()));
    }
    Ok(())
}

fn tiles(reader: &mut Reader, art: &Art, target: &mut Target) -> Result<(), Fault> {
    let first = reader.u32()?;
    let (w, h) = (i64::from(reader.u16()?), i64::from(reader.u16()?));
    let (columns, rows) = (usize::from(reader.u16()?), usize::from(reader.u16()?));
    let (x, y) = (i64::from(reader.i32()?), i64::from(reader.i32()?));
    let cells = reader.bytes((columns * rows).saturating_mul(2))?.as_chunks().0;
    for (place, &bytes) in cells.iter().enumerate() {
        let cell = u16::from_le_bytes(bytes);
        let Some(offset) = (cell & cell::INDEX).checked_sub(1) else { continue };
        let bitmap = art.sprite(first.saturating_add(offset.into()))?;
        let pose = Pose::new(bitmap, (cell >> cell::FLAGS_SHIFT) as u8);
        let (column, row) = ((place % columns) as i64, (place / columns) as i64);
        target.sprite(&pose, (x + column * w, y + (row + 1) * h - pose.size.1));
        target.check_budget()?;
    }
    Ok(())
}

fn ink(reader: &mut Reader, target: &Target) -> Result<Ink, Malformed> {
    Ok(target.ink(reader.u8()?, reader.u16()?))
}

fn spot(reader: &mut Reader, target: &Target) -> Result<(i64, i64), Malformed> {
    Ok(target.to_screen(reader.i32()?, reader.i32()?))
}

fn sized((x, y): (i64, i64), reader: &mut Reader) -> Result<Area, Malformed> {
    Ok(Area::new(x, y, reader.i32()?.into(), reader.i32()?.into()))
}

fn small_area(reader: &mut Reader) -> Result<Area, Malformed> {
    let mut next = || reader.u16().map(i64::from);
    Ok(Area::new(next()?, next()?, next()?, next()?))
}

fn swaps(reader: &mut Reader) -> Result<Swaps, Malformed> {
    let count = usize::from(reader.u8()?);
    let mut table = NO_SWAPS;
    for &[from, to] in reader.bytes(2 * count)?.as_chunks().0 {
        table[usize::from(from)] = to;
    }
    table[usize::from(TRANSPARENT)] = TRANSPARENT;
    Ok(table)
}
