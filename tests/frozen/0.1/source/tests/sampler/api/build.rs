//! All that `dotori-build` makes public.

use std::{
    fmt::{Debug, Display},
    path::{Path, PathBuf},
};

use dotori_build::*;

implements!(Builder: Debug, Default);
functions! {
    Builder:
    fn new() -> Builder;
    fn check_maps(it: Builder, check: impl Fn(&Map) -> Result<(), Error> + 'static) -> Builder;
    fn folder(it: Builder, folder: impl Into<PathBuf>) -> Builder;
    fn import(it: &Builder, cart: impl AsRef<Path>) -> Output;
    fn run(it: Builder);
}

implements!(Output: Clone, Debug, Default, Send, Sync);
functions! {
    Output:
    fn errors(it: &Output) -> &[Error];
    fn warnings(it: &Output) -> &[Warning];
}

implements!(Error: Clone, Debug, Display, Eq, PartialEq, Send, Sync, std::error::Error);
functions! {
    Error:
    fn new(file: impl AsRef<Path>, cause: impl Display, fix: impl Display) -> Error;
    fn at(it: Error, line: usize, column: usize) -> Error;
    fn file(it: &Error) -> &Path;
    fn position(it: &Error) -> Option<(usize, usize)>;
}

implements!(Warning: Clone, Debug, Display, Eq, PartialEq, Send, Sync);
functions! {
    Warning:
    fn file(it: &Warning) -> &Path;
    fn position(it: &Warning) -> Option<(usize, usize)>;
}

implements!(Map: Debug, Default, Send, Sync);
functions! {
    Map:
    fn path(it: &Map) -> &Path;
    fn size(it: &Map) -> (i32, i32);
    fn tile_size(it: &Map) -> (i32, i32);
    fn cells(it: &Map) -> impl Iterator<Item = (i32, i32)> + Clone + use<>;
    fn symbol(it: &Map, cell: (i32, i32)) -> Option<char>;
    fn has_flag(it: &Map, cell: (i32, i32), flag: &str) -> bool;
    fn tile_name(it: &Map, cell: (i32, i32)) -> Option<&str>;
    fn objects(it: &Map) -> impl ExactSizeIterator<Item = MapObject<'_>>;
    fn int(it: &Map, name: &str) -> Option<i32>;
    fn text['it](it: &'it Map, name: &str) -> Option<&'it str>;
    fn error(it: &Map, cause: impl Display, fix: impl Display) -> Error;
    fn error_at(it: &Map, cell: (i32, i32), cause: impl Display, fix: impl Display) -> Error;
}

implements!(MapObject<'static>: Clone, Copy, Debug, Send, Sync);
functions! {
    MapObject:
    fn name['a](it: MapObject<'a>) -> &'a str;
    fn class['a](it: MapObject<'a>) -> &'a str;
    fn rect['a](it: MapObject<'a>) -> (i32, i32, i32, i32);
    fn cell['a](it: MapObject<'a>) -> (i32, i32);
    fn error['a](it: MapObject<'a>, cause: impl Display, fix: impl Display) -> Error;
}

functions! {
    dotori_build:
    fn assets();
}
