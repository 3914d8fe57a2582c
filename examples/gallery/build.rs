//! Imports the cart's assets, with a check of its own for the levels.

fn main() {
    dotori_build::Builder::new().check_maps(check_start).run();
}

fn check_start(map: &dotori_build::Map) -> Result<(), dotori_build::Error> {
    if !map.path().parent().is_some_and(|folder| folder.ends_with("levels")) {
        return Ok(());
    }
    let start = map.objects().find(|object| object.class() == "start");
    let start = start.ok_or_else(|| map.error("the level has no start", "Add an `@`"))?;
    let (x, y) = start.cell();
    if !map.has_flag((x, y + 1), "solid") {
        return Err(start.error("the start is in the air", "Put ground under it"));
    }
    Ok(())
}
