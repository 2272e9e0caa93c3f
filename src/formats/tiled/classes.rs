//! The defaults of custom classes, which a Tiled project's file holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::properties;
use super::reader::Reader;
use super::tree::Node;
use crate::base::Result;
use crate::map::{Properties, Property};
use crate::resource::{Loader, clean_name};

/// How many folders above a file's own are searched for its project.
const MAX_FOLDERS_UP: usize = 4;
/// Tiled lets no class hold itself, but a file could say so.
const MAX_CLASS_DEPTH: usize = 16;

/// The members of each class, by its name.
pub(super) type Classes = BTreeMap<String, Properties>;

impl Reader<'_, '_> {
    /// The properties of `node`, with the defaults of its class.
    pub fn read_properties(&mut self, node: &Node<'_>, file: &Path) -> Result<Properties> {
        let mut properties = properties::read(node, file)?;
        self.add_defaults(&node.class(), &mut properties, node)?;
        Ok(properties)
    }

    /// Adds each member of `class` that `properties` lack, and does the same within their values.
    pub fn add_defaults(
        &mut self,
        class: &str,
        properties: &mut Properties,
        node: &Node<'_>,
    ) -> Result<()> {
        self.complete(class, properties, node, 0)
    }

    fn complete(
        &mut self,
        class: &str,
        properties: &mut Properties,
        node: &Node<'_>,
        depth: usize,
    ) -> Result<()> {
        if !class.is_empty()
            && depth < MAX_CLASS_DEPTH
            && let Some(defaults) = self.classes().get(class)
        {
            self.count_copy(properties::byte_size(defaults), node)?;
            merge(properties, defaults);
        }
        for value in properties.values_mut() {
            self.complete_value(value, node, depth + 1)?;
        }
        Ok(())
    }

    fn complete_value(
        &mut self,
        value: &mut Property,
        node: &Node<'_>,
        depth: usize,
    ) -> Result<()> {
        match value {
            Property::Class { name, members } => self.complete(name, members, node, depth),
            Property::List(items) => {
                for item in items {
                    self.complete_value(item, node, depth)?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The project is looked for only once a class is used. A map does not name it, so a broken one
    /// is no reason to refuse the map.
    fn classes(&mut self) -> Rc<Classes> {
        if let Some(known) = &self.classes {
            return known.clone();
        }
        let mut classes = Classes::new();
        if let Some(project) = find_project(self.file, self.loader) {
            match read_project(&project, self.loader) {
                Ok(found) => classes = found,
                Err(error) => {
                    let error = error.in_file(self.loader.path_of(&project));
                    self.warn(format!("classes have no defaults: {error}"));
                }
            }
        }
        self.classes.insert(Rc::new(classes)).clone()
    }
}

fn merge(properties: &mut Properties, defaults: &Properties) {
    for (key, default) in defaults {
        let Some(own) = properties.get_mut(key) else {
            properties.insert(key.clone(), default.clone());
            continue;
        };
        if let Property::Class { name, members } = own
            && let Property::Class {
                name: default_name,
                members: default_members,
            } = default
        {
            // JSON does not name the class of a member.
            if name.is_empty() {
                name.clone_from(default_name);
            }
            merge(members, default_members);
        }
    }
}

fn find_project(file: &Path, loader: &Loader<'_>) -> Option<PathBuf> {
    let mut folder = file.to_owned();
    for _ in 0..=MAX_FOLDERS_UP {
        folder = clean_name(&folder.join(".."));
        let is_project = |name: &PathBuf| {
            name.extension()
                .is_some_and(|ending| ending == "tiled-project")
        };
        if let Some(project) = loader.list_once(&folder).into_iter().find(is_project) {
            return Some(project);
        }
    }
    None
}

fn read_project(file: &Path, loader: &mut Loader<'_>) -> Result<Classes> {
    let text = loader.read_text(file)?;
    let mut classes = Classes::new();
    for kind in Node::parse(&text)?.children("propertytype") {
        if kind.get("type") == Some("class") {
            classes.insert(kind.string("name"), properties::read(kind, file)?);
        }
    }
    Ok(classes)
}
