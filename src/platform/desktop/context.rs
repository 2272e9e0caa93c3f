//! A GL context with a window or without, and which one is current on this thread.

use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr;
use std::rc::{Rc, Weak};

use glfw::Context as _;

use super::offscreen::Offscreen;

thread_local! {
    /// The context that is current on this thread. A renderer in a thread-local of the program's
    /// own may outlive this one, so it is only ever reached with `try_with`.
    static CURRENT: RefCell<Weak<Context>> = const { RefCell::new(Weak::new()) };
}

pub(super) enum Context {
    Offscreen(Box<Offscreen>),
    Window(Rc<RefCell<glfw::PWindow>>),
}

impl Context {
    /// Leaves this thread with no context. EGL and GLX each refuse a thread on which the other has
    /// one.
    pub fn release_current() {
        let Ok(current) = CURRENT.try_with(RefCell::take) else {
            return;
        };
        let Some(current) = current.upgrade() else {
            return;
        };
        match &*current {
            Self::Offscreen(context) => context.release(),
            Self::Window(_) => glfw::make_context_current(None),
        }
    }

    pub fn make_current(self: &Rc<Self>) {
        if self.is_current() {
            return;
        }
        Self::release_current();
        match &**self {
            Self::Offscreen(context) => context.make_current(),
            Self::Window(window) => window.borrow_mut().make_current(),
        }
        let _ = CURRENT.try_with(|current| current.replace(Rc::downgrade(self)));
    }

    fn is_current(self: &Rc<Self>) -> bool {
        let current = CURRENT.try_with(|current| current.borrow().as_ptr());
        current == Ok(Rc::as_ptr(self))
    }

    /// The address of a GL function, or null if the driver lacks it.
    pub fn function(&self, name: &str) -> *const c_void {
        match self {
            Self::Offscreen(context) => context.function(name),
            Self::Window(window) => match window.borrow_mut().get_proc_address(name) {
                Some(function) => function as *const c_void,
                None => ptr::null(),
            },
        }
    }
}
