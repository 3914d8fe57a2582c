//! Runs a cart that is linked into this program, and turns its panics into faults.

use std::{
    cell::Cell,
    marker::PhantomData,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use dotori_sdk::{Cart, Screen, abi::Runner};

use crate::{
    Fault, Input,
    program::{Code, Program, State},
};

pub(crate) struct NativeCode<C>(pub PhantomData<C>);

pub(crate) struct Native<C> {
    pub runner: Runner<C>,
    screen: Screen,
    drew_last: bool,
}

impl<C: Cart> Native<C> {
    fn boxed(runner: Runner<C>) -> Box<dyn Program> {
        Box::new(Self { runner, screen: Screen::__new(), drew_last: false })
    }
}

impl<C: Cart> Code for NativeCode<C> {
    fn start(&self, seed: u64, save: &[u8]) -> Result<Box<dyn Program>, Fault> {
        catch_panic(|| Runner::<C>::start(seed, save)).map(Native::boxed)
    }
}

impl<C: Cart> Program for Native<C> {
    fn update(&mut self, input: Input) -> Result<(), Fault> {
        self.drew_last = false;
        catch_panic(|| self.runner.update(input))
    }

    fn draw(&mut self) -> Result<(), Fault> {
        self.drew_last = true;
        catch_panic(|| {
            self.runner.draw(&mut self.screen);
        })
    }

    fn commands(&self) -> &[u8] {
        if self.drew_last { self.screen.__commands() } else { self.runner.commands() }
    }

    fn snapshot(&self) -> Box<dyn State> {
        Box::new(catch_panic(|| self.runner.clone()))
    }
}

/// A cart's own `Clone` can panic too. That is reported when the state is resumed.
impl<C: Cart> State for Result<Runner<C>, Fault> {
    fn resume(&self) -> Result<Box<dyn Program>, Fault> {
        catch_panic(|| self.clone())?.map(Native::boxed)
    }

    fn size_bytes(&self) -> usize {
        size_of::<Self>()
    }
}

// Only a panic hook is told where a panic happened, and the hook is the whole process's. These
// carry its answer to the thread that ran the cart.
thread_local! {
    static IN_CART: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

fn catch_panic<T>(call: impl FnOnce() -> T) -> Result<T, Fault> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let outer = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IN_CART.get() {
                LOCATION.set(info.location().map(|at| format!("{}:{}", at.file(), at.line())));
            } else {
                outer(info);
            }
        }));
    });

    let was_in_cart = IN_CART.replace(true);
    // The machine never calls a cart again after it has panicked.
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IN_CART.set(was_in_cart);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        Fault::panic(text.unwrap_or("no message"), LOCATION.take().as_deref())
    })
}
