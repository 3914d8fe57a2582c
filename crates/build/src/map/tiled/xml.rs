//! Builds a tree from `quick-xml`'s events, with no recursion and within limits.
//!
//! `roxmltree` cannot keep those limits. It holds a node for every `<tile>` cell, so a node limit
//! that lets a large map through lets a hostile file take hundreds of megabytes. It also compares
//! every pair of an element's attributes, and allows 65,535 of them.

use quick_xml::{
    Reader, XmlVersion,
    escape::resolve_predefined_entity,
    events::{BytesStart, Event},
};

use super::node::{
    ENDS_TOO_SOON, MAX_DEPTH, MAX_NODES, Node, ParseError, too_deep, too_many_nodes,
};
use crate::source::quoted;

/// This is three times what any element of Tiled's has.
const MAX_ATTRIBUTES: usize = 64;

pub(super) fn parse(text: &str) -> Result<Node, ParseError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::<Node>::new();
    let mut root = None;
    let mut parts = 0;
    loop {
        let offset = reader.buffer_position() as usize;
        let error = |cause| (offset, cause);
        if parts > MAX_NODES {
            return Err(error(too_many_nodes()));
        }
        let event = reader.read_event();
        match event.map_err(|cause| (reader.error_position() as usize, malformed(cause)))? {
            Event::Start(_) if root.is_some() => {
                return Err(error("more follows the end of the document".into()));
            }
            Event::Start(_) if open.len() == MAX_DEPTH => return Err(error(too_deep())),
            Event::Start(start) => open.push(node(&start, offset).map_err(error)?),
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(tile), Some(data)) if is_cell(&tile, data) => {
                    let gid = tile.attributes.iter().find(|pair| pair.0 == "gid");
                    let gid = gid.map_or("0", |pair| &pair.1);
                    let cause = || (tile.offset, format!("{} is not a tile id", quoted(gid)));
                    data.gids.push(gid.trim().parse().map_err(|_| cause())?);
                }
                (Some(node), Some(parent)) => {
                    parts += 1 + node.attributes.len();
                    parent.children.push(node);
                }
                (node, _) => root = node,
            },
            Event::Text(part) => append(&mut open, &String::from_utf8_lossy(&part)),
            Event::CData(part) => {
                parts += 1;
                append(&mut open, &String::from_utf8_lossy(&part));
            }
            Event::GeneralRef(entity) => {
                parts += 1;
                let name = String::from_utf8_lossy(&entity);
                let character = entity.resolve_char_ref().ok().flatten().map(String::from);
                let part = character.as_deref().or_else(|| resolve_predefined_entity(&name));
                let unknown = || error(format!("the entity {} is not supported", quoted(&name)));
                append(&mut open, part.ok_or_else(unknown)?);
            }
            Event::Eof => return root.ok_or_else(|| error(ENDS_TOO_SOON.into())),
            _ => parts += 1,
        }
    }
}

fn is_cell(node: &Node, parent: &Node) -> bool {
    node.name == "tile" && matches!(parent.name.as_str(), "data" | "chunk")
}

fn append(open: &mut [Node], text: &str) {
    if let Some(node) = open.last_mut() {
        node.text += text;
    }
}

fn node(start: &BytesStart, offset: usize) -> Result<Node, String> {
    let name = String::from_utf8_lossy(start.local_name().as_ref()).into();
    let mut node = Node { name, offset, ..Node::default() };
    for attribute in start.attributes() {
        if node.attributes.len() == MAX_ATTRIBUTES {
            return Err(format!("this has more attributes than the limit of {MAX_ATTRIBUTES}"));
        }
        let attribute = attribute.map_err(malformed)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
        let key = String::from_utf8_lossy(attribute.key.as_ref());
        node.attributes.push((key.into(), value.into()));
    }
    Ok(node)
}

fn malformed(cause: impl ToString) -> String {
    let cause = cause.to_string();
    format!("the XML is damaged or cut short ({})", &cause[..cause.floor_char_boundary(200)])
}
