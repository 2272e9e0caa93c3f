//! The tree that a panel's calls build. It is laid out and painted once the last of them has run.

use super::theme::Skin;
use crate::base::{Color, DVec2};
use crate::object::Sprite;
use crate::render::{Align, Span};

/// Names a widget from one tick to the next.
pub(super) type Id = u64;

pub(super) struct Node {
    pub kind: Kind,
    /// Its width in place of the natural one.
    pub width: Option<f64>,
    /// In a row, it takes a share of the spare width.
    pub grows: bool,
    pub tag: Option<Tag>,
    pub tooltip: Vec<Span>,
    /// Set by the layout: its corner within its parent, and its size.
    pub offset: DVec2,
    pub size: DVec2,
}

pub(super) enum Kind {
    Stack(Stack),
    Words(Words),
    /// A sprite that has a size.
    Picture(Sprite, Align),
    Space(DVec2),
    /// What it holds scrolls once that is higher than `max_height`.
    Scroll {
        content: Box<Node>,
        max_height: f64,
    },
    Gauge {
        share: f64,
        color: Color,
        has_knob: bool,
    },
    Switch(bool),
    Slot(SlotLook),
    Field(FieldLook),
}

#[derive(Default)]
pub(super) struct Stack {
    pub is_row: bool,
    pub gap: f64,
    pub padding: DVec2,
    pub skin: Option<Skin>,
    pub children: Vec<Node>,
}

pub(super) struct Words {
    pub spans: Vec<Span>,
    pub size: f64,
    pub color: Color,
    pub align: Align,
    pub revealed: usize,
}

pub(super) struct SlotLook {
    pub picture: Option<Sprite>,
    pub count: u32,
    pub hint: String,
    pub is_selected: bool,
}

pub(super) struct FieldLook {
    pub text: String,
    /// While it has the focus: how far the caret is into the text, and the selection's other end.
    pub caret: Option<[f64; 2]>,
    /// How much of the text is out of sight on the left.
    pub scroll: f64,
}

/// What the pointer, the focus and a test know a node by.
#[derive(Clone)]
pub(super) struct Tag {
    pub id: Id,
    pub role: Role,
    pub label: String,
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It only shows something, or is a control that is turned off.
    Label,
    Button,
    /// Left and right change its value.
    Stepper,
    /// The same, and it follows a drag.
    Slider,
    Field,
    Slot,
    /// A part of a control, whose area that needs to know.
    Part,
    /// A list. It takes the focus only if it scrolls and nothing in it can.
    List {
        takes_focus: bool,
    },
    ScrollBar,
}

impl Role {
    pub fn takes_focus(self) -> bool {
        match self {
            Self::Button | Self::Stepper | Self::Slider | Self::Field | Self::Slot => true,
            Self::List { takes_focus } => takes_focus,
            Self::Label | Self::Part | Self::ScrollBar => false,
        }
    }

    pub fn takes_sideways(self) -> bool {
        matches!(self, Self::Stepper | Self::Slider | Self::Field)
    }

    /// If not, a drag that starts on it scrolls its list.
    pub fn takes_drag(self) -> bool {
        matches!(self, Self::Slider | Self::Field | Self::ScrollBar)
    }
}

impl Node {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            width: None,
            grows: false,
            tag: None,
            tooltip: Vec::new(),
            offset: DVec2::zeros(),
            size: DVec2::zeros(),
        }
    }

    pub fn stack(is_row: bool, gap: f64, children: Vec<Node>) -> Self {
        Self::new(Kind::Stack(Stack {
            is_row,
            gap,
            children,
            ..Stack::default()
        }))
    }

    pub fn scroll(id: Id, content: Node, max_height: f64) -> Self {
        let content = Box::new(content);
        let role = Role::List { takes_focus: false };
        Self::new(Kind::Scroll {
            content,
            max_height,
        })
        .tagged(id, role, "")
    }

    /// Puts a stack in a box.
    pub fn boxed(mut self, skin: Option<Skin>, padding: DVec2) -> Self {
        if let Kind::Stack(stack) = &mut self.kind {
            stack.skin = skin;
            stack.padding = padding;
        }
        self
    }

    pub fn growing(self) -> Self {
        Self {
            grows: true,
            ..self
        }
    }

    pub fn wide(self, width: f64) -> Self {
        Self {
            width: Some(width),
            ..self
        }
    }

    pub fn tagged(self, id: Id, role: Role, label: &str) -> Self {
        let tag = Tag {
            id,
            role,
            label: label.to_owned(),
            value: String::new(),
        };
        Self {
            tag: Some(tag),
            ..self
        }
    }

    /// Sets the value that a test reads.
    pub fn valued(mut self, value: impl ToString) -> Self {
        if let Some(tag) = &mut self.tag {
            tag.value = value.to_string();
        }
        self
    }

    pub fn children(&self) -> &[Node] {
        match &self.kind {
            Kind::Stack(stack) => &stack.children,
            Kind::Scroll { content, .. } => std::slice::from_ref(content),
            _ => &[],
        }
    }

    /// Adds the id of each node in it that can have the focus, in order.
    pub fn list_focusable(&self, ids: &mut Vec<Id>) {
        let tag = self.tag.as_ref().filter(|tag| tag.role.takes_focus());
        ids.extend(tag.map(|tag| tag.id));
        for child in self.children() {
            child.list_focusable(ids);
        }
    }

    /// The top and the bottom of the node with this id, from this one's top.
    pub fn find_span(&self, id: Id) -> Option<[f64; 2]> {
        if self.tag.as_ref().is_some_and(|tag| tag.id == id) {
            return Some([0.0, self.size.y]);
        }
        self.children().iter().find_map(|child| {
            let span = child.find_span(id)?;
            // What a list hides of itself is for that list to bring into view.
            Some(span.map(|y| (y + child.offset.y).clamp(0.0, self.size.y)))
        })
    }
}
