//! Runs a cartridge's module with no imports, and with limits on its fuel and memory.

mod instance;
mod running;
mod snapshot;
mod validate;

use std::sync::Arc;

use dotori_machine::{
    Fault,
    program::{Code, Program},
};
use wasmi::{CompilationMode, Config, CustomFuelCosts, Engine, Module, OperatorCost};

use self::{instance::Instance, running::Running};
use crate::{Error, limits};

const PAGE_BYTES: u64 = 1 << 16;
/// Room for the locals and operands of all the calls in progress.
const VALUE_STACK_BYTES: usize = 4 << 20;

/// A module that has passed every check, compiled once for any number of runs.
#[derive(Clone)]
pub(crate) struct Sandbox {
    engine: Engine,
    module: Module,
    /// The names that its mutable globals have been exported under.
    globals: Arc<[String]>,
}

impl Sandbox {
    pub(crate) fn compile(code: &[u8]) -> Result<Self, Error> {
        let validated = validate::validate(code)?;
        let engine = Engine::new(&config());
        let module = Module::new(&engine, validated.code).map_err(not_valid)?;
        let sandbox = Self { engine, module, globals: validated.globals.into() };
        // This checks the exports, and runs none of the cart's code.
        Instance::new(&sandbox).map_err(Error::invalid)?;
        Ok(sandbox)
    }
}

impl Code for Sandbox {
    fn start(&self, seed: u64, save: &[u8]) -> Result<Box<dyn Program>, Fault> {
        Ok(Box::new(Running::start(self, seed, save)?))
    }
}

fn not_valid(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("its code is not WebAssembly that a console runs ({cause})"))
}

fn config() -> Config {
    let mut config = Config::default();
    config
        // Lazy compilation would charge its fuel to whichever run came first.
        .compilation_mode(CompilationMode::Eager)
        .consume_fuel(true)
        .operator_cost(operator_cost())
        .fuel_cost(CustomFuelCosts {
            bytes_copied_per_fuel: 4,
            fuel_per_bytes_translated: 0,
            fuel_per_bytes_validated: 0,
        })
        .set_max_recursion_depth(limits::CALL_DEPTH)
        .set_max_stack_height(VALUE_STACK_BYTES)
        .ignore_custom_sections(true)
        .allow_start_fn(false)
        .wasm_multi_memory(false)
        // With these, a few bytes of code can ask for much work while it is loaded.
        .wasm_multi_value(false)
        .wasm_extended_const(false);
    config
}

/// Slow instructions cost more, so that fuel is a fair measure of time.
fn operator_cost() -> OperatorCost {
    OperatorCost {
        br: 2,
        br_if: 2,
        br_table: 4,
        call: 16,
        call_indirect: 32,
        return_call: 16,
        return_call_indirect: 32,
        memory_copy: 16,
        memory_fill: 16,
        memory_init: 16,
        memory_grow: 64,
        ..OperatorCost::default()
    }
}
