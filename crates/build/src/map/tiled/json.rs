//! Tiled's JSON, of any version, rearranged as the elements of its XML.

use std::collections::HashMap;

use super::{
    json_value::{self, Json},
    node::{Node, ParseError},
};

/// Parses a file. Those from before Tiled 1.0 do not say what they are, and are taken to be a
/// `kind`.
pub(super) fn parse(text: &str, kind: &str) -> Result<Node, ParseError> {
    let mut root = element(kind, json_value::parse(text)?)?;
    root.name = take(&mut root, "type").unwrap_or(root.name);
    Ok(root)
}

fn element(name: &str, json: Json) -> Result<Node, ParseError> {
    let Json::Object(offset, fields) = json else { return Err((0, not_an_object(name))) };
    let new = |name: &str| Node { name: name.into(), offset, ..Node::default() };
    let mut node = new(name);
    let mut data = new("data");
    let inner = |name: &str, json: Json| match json {
        Json::Object(..) => element(name, json),
        _ => Err((offset, not_an_object(name))),
    };
    let list = |name: &str, items: Vec<Json>| -> Result<Vec<_>, _> {
        items.into_iter().map(|item| inner(name, item)).collect()
    };
    let types = old_property_types(&fields);

    for (key, value) in fields {
        match (&*key, value) {
            ("data", Json::Gids(gids)) => data.gids = gids,
            ("data", Json::Scalar(_, text)) => data.text = text.into(),
            ("encoding" | "compression", Json::Scalar(_, value)) => {
                data.attributes.push((key.into(), value.into()));
            }
            ("chunks", Json::List(items)) => data.children = list("chunk", items)?,
            ("ellipse" | "point" | "capsule", Json::Scalar(_, value)) if value == "true" => {
                node.children.push(new(&key));
            }
            (_, Json::Scalar(_, value)) => node.attributes.push((key.into(), value.into())),
            ("layers", Json::List(items)) => node.children.extend(list("layer", items)?),
            ("tilesets", Json::List(items)) => node.children.extend(list("tileset", items)?),
            ("objects", Json::List(items)) => node.children.extend(list("object", items)?),
            ("tiles", Json::List(items)) => node.children.extend(list("tile", items)?),
            ("animation", Json::List(items)) => {
                node.children.push(Node { children: list("frame", items)?, ..new(&key) });
            }
            ("polygon" | "polyline", Json::List(items)) => {
                let mut points = String::new();
                for mut point in list("point", items)? {
                    let x = take(&mut point, "x").unwrap_or_default();
                    let y = take(&mut point, "y").unwrap_or_default();
                    points += &format!("{x},{y} ");
                }
                node.children
                    .push(Node { attributes: vec![("points".into(), points)], ..new(&key) });
            }
            ("properties", value) => node.children.push(properties(value, &types, offset)),
            // Before Tiled 1.2, tiles and their properties were two tables keyed by id.
            ("tiles" | "tileproperties", Json::Object(_, tiles)) => {
                for (id, value) in tiles {
                    let mut tile = match &*key {
                        "tiles" => inner("tile", value)?,
                        _ => Node {
                            children: vec![properties(value, &types, offset)],
                            ..new("tile")
                        },
                    };
                    tile.attributes.push(("id".into(), id.into()));
                    node.children.push(tile);
                }
            }
            ("text", value @ Json::Object(..)) => {
                let mut text = element("text", value)?;
                text.text = take(&mut text, "text").unwrap_or_default();
                node.children.push(text);
            }
            (
                name @ ("objectgroup" | "object" | "tileset" | "tileoffset"),
                value @ Json::Object(..),
            ) => {
                node.children.push(element(name, value)?);
            }
            _ => {}
        }
    }

    if let Some(source) = take(&mut node, "image") {
        let key = take(&mut node, "transparentcolor").map(|color| ("trans".into(), color));
        let attributes = key.into_iter().chain([("source".into(), source)]).collect();
        node.children.push(Node { attributes, ..new("image") });
    }
    match name {
        "chunk" => {
            node.gids = data.gids;
            node.text = data.text;
        }
        "layer" => match take(&mut node, "type") {
            Some(kind) if kind != "tilelayer" => node.name = kind,
            _ => node.children.push(data),
        },
        _ => {}
    }
    Ok(node)
}

fn not_an_object(name: &str) -> String {
    format!("a {name} here is not a JSON object")
}

fn take(node: &mut Node, key: &str) -> Option<String> {
    let index = node.attributes.iter().position(|pair| pair.0 == key)?;
    Some(node.attributes.remove(index).1)
}

/// Before Tiled 1.2, the types of properties were in a table beside them.
fn old_property_types(fields: &[(impl AsRef<str>, Json)]) -> HashMap<String, String> {
    let table = fields.iter().find(|field| field.0.as_ref() == "propertytypes");
    let Some((_, Json::Object(_, types))) = table else { return HashMap::new() };
    let known = types.iter().filter_map(|(name, kind)| match kind {
        Json::Scalar(_, kind) => Some((name.to_string(), kind.to_string())),
        _ => None,
    });
    known.collect()
}

/// Makes a `properties` element from a list of properties, or from a table of bare values, as a
/// class has.
fn properties(json: Json, types: &HashMap<String, String>, offset: usize) -> Node {
    let children = match json {
        Json::List(items) => {
            items.into_iter().map(|item| typed_property("property", item, offset)).collect()
        }
        Json::Object(_, fields) => (fields.into_iter())
            .map(|(name, value)| {
                let kind = types.get(&*name).map(|kind| ("type".into(), kind.clone()));
                let attributes = kind.into_iter().chain([("name".into(), name.into())]).collect();
                with_value(
                    Node { name: "property".into(), offset, attributes, ..Node::default() },
                    value,
                )
            })
            .collect(),
        _ => Vec::new(),
    };
    Node { name: "properties".into(), offset, children, ..Node::default() }
}

/// Makes a property, or an item of a list, from an object that gives its type and its value.
fn typed_property(name: &str, json: Json, offset: usize) -> Node {
    let mut node = Node { name: name.into(), offset, ..Node::default() };
    let Json::Object(offset, fields) = json else { return with_value(node, json) };
    let mut value = Json::Null;
    for (key, field) in fields {
        match field {
            _ if key == "value" => value = field,
            Json::Scalar(_, text) => node.attributes.push((key.into(), text.into())),
            _ => {}
        }
    }
    with_value(Node { offset, ..node }, value)
}

/// Gives a property its value. The type that this implies counts only if it has none yet.
fn with_value(mut node: Node, value: Json) -> Node {
    let kind = match value {
        Json::Scalar(kind, text) => {
            node.attributes.push(("value".into(), text.into()));
            kind
        }
        Json::List(items) => {
            node.children =
                items.into_iter().map(|item| typed_property("item", item, node.offset)).collect();
            "list"
        }
        Json::Object(..) => {
            node.children.push(properties(value, &HashMap::new(), node.offset));
            "class"
        }
        Json::Null | Json::Gids(_) => "string",
    };
    node.attributes.push(("type".into(), kind.into()));
    node
}
