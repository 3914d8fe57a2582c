//! Every public item of 0.1, each used with all the types that its signature allows. The test is
//! that this compiles. `it` stands for `self`, and generic parameters go in square brackets.

#![allow(dead_code, reason = "nothing here runs")]

/// Calls each function from one of the signature that it had.
macro_rules! functions {
    ($owner:ident:) => {};
    ($owner:ident: const fn $name:ident($($arg:ident: $type:ty),*) -> $out:ty; $($rest:tt)*) => {
        const _: () = {
            const fn promised($($arg: $type),*) -> $out {
                $owner::$name($($arg),*)
            }
        };
        functions!($owner: $($rest)*);
    };
    (
        $owner:ident:
        fn $name:ident $([$($generics:tt)*])? ($($arg:ident: $type:ty),*) $(-> $out:ty)?;
        $($rest:tt)*
    ) => {
        const _: () = {
            fn promised $(<$($generics)*>)? ($($arg: $type),*) $(-> $out)? {
                $owner::$name($($arg),*)
            }
        };
        functions!($owner: $($rest)*);
    };
}

macro_rules! implements {
    ($type:ty: $($bound:path),*) => {
        const _: () = {
            fn promised() where $($type: $bound),* {}
        };
    };
}

macro_rules! constants {
    ($owner:ident: $type:ty = $($name:ident),*) => {
        $(const _: $type = $owner::$name;)*
    };
}

/// Without `..`, a program may also make the struct, so it can never gain a field.
macro_rules! fields {
    ($owner:ident { $($name:ident: $type:ty,)* .. }) => {
        const _: fn($owner) -> ($($type),*) = |$owner { $($name,)* .. }| ($($name),*);
    };
    ($owner:ident { $($name:ident: $type:ty),* }) => {
        const _: fn($($type),*) -> $owner = |$($name),*| $owner { $($name),* };
    };
}

mod build;
mod cartridge;
mod machine;
mod sdk;

fn is<T>(_: T) {}
