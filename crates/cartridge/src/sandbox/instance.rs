//! One instance of a module, and the calls that the console makes to it.

use std::ops::Range;

use dotori_machine::Fault;
use wasmi::{
    Global, Memory, ResourceLimiter, Store, TrapCode, TypedFunc, WasmParams, WasmResults,
    errors::LimiterError,
};

use super::Sandbox;
use crate::limits;

/// A module's memory, globals and exports.
pub(super) struct Instance {
    pub store: Store<Limiter>,
    pub memory: Memory,
    /// The module's mutable globals.
    pub globals: Vec<Global>,
    pub start: TypedFunc<(u64, u32), u64>,
    pub update: TypedFunc<(u64, i32, i32, u32), u64>,
    pub draw: TypedFunc<(), u64>,
    pub save_address: Option<TypedFunc<(), u32>>,
    pub panic_address: Option<TypedFunc<(), u32>>,
}

impl Instance {
    /// The error says what is wrong with the module.
    pub(super) fn new(sandbox: &Sandbox) -> Result<Self, String> {
        let mut store = Store::new(&sandbox.engine, Limiter::default());
        store.limiter(|limiter| limiter);
        let exports = wasmi::Instance::new(&mut store, &sandbox.module, &[])
            .map_err(|cause| format!("its code cannot be loaded ({cause})"))?;
        let address = |name| {
            let present = exports.get_export(&store, name).is_some();
            present.then(|| function(exports, &store, name, "() -> i32")).transpose()
        };
        let globals = sandbox.globals.iter().filter_map(|name| exports.get_global(&store, name));
        Ok(Self {
            memory: exports.get_memory(&store, "memory").ok_or("its code must export `memory`")?,
            globals: globals.collect(),
            start: function(exports, &store, "dotori_start", "(i64, i32) -> i64")?,
            update: function(exports, &store, "dotori_update", "(i64, i32, i32, i32) -> i64")?,
            draw: function(exports, &store, "dotori_draw", "() -> i64")?,
            save_address: address("dotori_save")?,
            panic_address: address("dotori_panic")?,
            store,
        })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.memory.data(&self.store)
    }

    /// Returns a range of memory that the cart named, after checking that it is in bounds.
    pub(super) fn span(
        &self,
        what: &str,
        address: u32,
        length: usize,
    ) -> Result<Range<usize>, Fault> {
        let span = address as usize..(address as usize).saturating_add(length);
        if span.end > self.bytes().len() {
            return Err(Fault::trap(format!("it put its {what} outside its memory")));
        }
        Ok(span)
    }
}

fn function<Params: WasmParams, Results: WasmResults>(
    exports: wasmi::Instance,
    store: &Store<Limiter>,
    name: &str,
    signature: &str,
) -> Result<TypedFunc<Params, Results>, String> {
    let found = exports.get_typed_func(store, name);
    found.map_err(|_| format!("its code must export `{name}` as a function {signature}"))
}

/// The result of a call.
#[derive(Default)]
pub(super) struct Call {
    pub commands: Range<usize>,
    pub fuel: u64,
}

impl Instance {
    /// Runs one of the three functions that give commands.
    pub(super) fn call<P: WasmParams>(
        &mut self,
        function: TypedFunc<P, u64>,
        params: P,
        fuel: u64,
        panic: &Range<usize>,
    ) -> Result<Call, Fault> {
        let (span, fuel) = self.run(function, params, fuel, panic)?;
        Ok(Call { commands: self.span("commands", span as u32, (span >> 32) as usize)?, fuel })
    }

    /// Returns the function's result and the fuel that it used.
    pub(super) fn run<P: WasmParams, R: WasmResults>(
        &mut self,
        function: TypedFunc<P, R>,
        params: P,
        fuel: u64,
        panic: &Range<usize>,
    ) -> Result<(R, u64), Fault> {
        let memory_before = self.bytes().len();
        let run = |store: &mut Store<Limiter>| {
            store.set_fuel(fuel)?;
            Ok((function.call(&mut *store, params)?, fuel - store.get_fuel()?))
        };
        run(&mut self.store).map_err(|error| self.fault(&error, fuel, memory_before, panic))
    }

    fn fault(
        &self,
        error: &wasmi::Error,
        fuel: u64,
        memory_before: usize,
        panic: &Range<usize>,
    ) -> Fault {
        if let Some(wanted) = self.store.data().refused {
            return Fault::limit("bytes of memory", wanted as u64, limits::MEMORY_BYTES as u64);
        }
        let text = self.bytes()[panic.clone()].split(|&byte| byte == 0).next().unwrap_or_default();
        if !text.is_empty() {
            let text = String::from_utf8_lossy(text);
            let (location, message) = text.split_once('\n').unwrap_or(("", &text));
            return Fault::panic(message, Some(location).filter(|at| !at.is_empty()));
        }
        Fault::trap(match error.as_trap_code() {
            // Many small allocations can use up the fuel before they fill the memory.
            Some(TrapCode::OutOfFuel) if self.bytes().len() >= memory_before + (1 << 20) => {
                format!(
                    "it used all {fuel} of its fuel while growing to {} bytes of memory. Look for a \
                     loop that keeps allocating",
                    self.bytes().len()
                )
            }
            Some(TrapCode::OutOfFuel) => format!(
                "it used all {fuel} of its fuel. Look for a loop that never ends, or spread long \
                 work over several ticks"
            ),
            Some(TrapCode::StackOverflow) => format!(
                "it overflowed its stack, which holds {} calls at most. Look for deep recursion",
                limits::CALL_DEPTH
            ),
            Some(TrapCode::MemoryOutOfBounds) => "it reached outside its memory. In Rust that \
                means it overflowed its stack: look for deep recursion or a large local array"
                .into(),
            _ => format!("it trapped: {error}"),
        })
    }
}

/// Stops a cart at the memory limit, and remembers how much it asked for.
#[derive(Default)]
pub(super) struct Limiter {
    refused: Option<usize>,
}

impl ResourceLimiter for Limiter {
    fn memory_growing(
        &mut self,
        _: usize,
        desired: usize,
        _: Option<usize>,
    ) -> Result<bool, LimiterError> {
        if desired > limits::MEMORY_BYTES {
            self.refused = Some(desired);
            return Err(LimiterError::ResourceLimiterDeniedAllocation);
        }
        Ok(true)
    }

    /// Tables were measured before compiling, and cannot grow.
    fn table_growing(
        &mut self,
        _: usize,
        _: usize,
        _: Option<usize>,
    ) -> Result<bool, LimiterError> {
        Ok(true)
    }

    fn instances(&self) -> usize {
        1
    }

    fn tables(&self) -> usize {
        100
    }

    fn memories(&self) -> usize {
        1
    }
}
