//! The `INFO` section, in which a cart describes itself. The SDK holds its format and its rules.

use dotori_machine::Info;
use dotori_sdk::abi::{InvalidField, PackageRef};

use crate::Error;

pub(crate) fn write(info: &Info) -> Result<String, Error> {
    let package = PackageRef::from(info);
    package.check().map_err(invalid)?;
    Ok(package.to_text())
}

/// Reads everything but the label and the demo, which have sections of their own.
pub(crate) fn read(bytes: &[u8]) -> Result<Info, Error> {
    let text = str::from_utf8(bytes).map_err(|_| Error::invalid("its description is not UTF-8"))?;
    let package = PackageRef::from_text(text).map_err(invalid)?;
    Ok(Info::from(&package))
}

fn invalid(field: InvalidField) -> Error {
    Error::invalid(format_args!("its {field}"))
}
