//! A context's GL functions, through which every object is made.

use std::cell::Cell;
use std::rc::Rc;

use glow::HasContext;

use super::shortcuts::{Preference, Shortcuts};
use super::state::Bound;
use super::system::Driver;
use crate::base::{Error, Result};

/// `glMultiDrawElements`, which `glow` does not have.
pub(super) type MultiDraw = unsafe extern "system" fn(
    mode: u32,
    counts: *const i32,
    index_type: u32,
    offsets: *const usize,
    part_count: i32,
);

pub(crate) struct Gl {
    driver: Driver,
    pub(super) bound: Bound,
    shortcuts: Shortcuts,
    max_texture_size: u32,
    /// An error that GL has flagged, and that has not been reported yet.
    unreported_error: Cell<Option<u32>>,
}

impl Gl {
    /// A context that draws only into textures.
    pub fn headless() -> Result<Rc<Self>> {
        Ok(Self::new(Driver::headless()?))
    }

    pub(super) fn new(driver: Driver) -> Rc<Self> {
        let api = driver.api();
        // SAFETY: the context is current.
        let max_texture_size = unsafe { api.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as u32;
        // SAFETY: the context is current.
        let name = unsafe { api.get_parameter_string(glow::RENDERER) };
        let gl = Rc::new(Self {
            driver,
            bound: Bound::default(),
            shortcuts: Shortcuts::choose(&name, Preference::from_environment()),
            max_texture_size,
            unreported_error: Cell::new(None),
        });
        gl.reset_state();
        gl
    }

    /// The GL functions, with this context current.
    pub fn api(&self) -> &glow::Context {
        self.driver.api()
    }

    pub(super) fn multi_draw_elements(&self) -> Option<MultiDraw> {
        self.driver.multi_draw_elements()
    }

    pub fn max_texture_size(&self) -> u32 {
        self.max_texture_size
    }

    pub fn shortcuts(&self) -> Shortcuts {
        self.shortcuts
    }

    /// Whether this is OpenGL ES or WebGL.
    pub fn is_embedded(&self) -> bool {
        self.api().version().is_embedded
    }

    /// What has gone wrong since the last call. Asking makes some drivers wait for their thread.
    pub fn take_error(&self) -> Option<Error> {
        let flagged = self.flagged_error();
        let cause = match self.unreported_error.take().or(flagged)? {
            glow::OUT_OF_MEMORY => "the GPU is out of memory".to_owned(),
            code => format!("OpenGL refused a call, with the error {code:#06x}"),
        };
        Some(Error::new(cause))
    }

    /// Runs `allocate`, and says whether GL had the memory for it.
    pub(super) fn has_memory_for(&self, allocate: impl FnOnce()) -> bool {
        self.set_error_aside();
        allocate();
        self.flagged_error().is_none()
    }

    /// Keeps what GL has flagged for [`take_error`](Self::take_error), so that the next calls are
    /// judged alone.
    pub(super) fn set_error_aside(&self) {
        if let Some(code) = self.flagged_error() {
            self.unreported_error.set(Some(code));
        }
    }

    /// Reads and clears GL's flag.
    pub(super) fn flagged_error(&self) -> Option<u32> {
        // SAFETY: it takes no arguments.
        let code = unsafe { self.api().get_error() };
        (code != glow::NO_ERROR).then_some(code)
    }

    /// Asks GL itself how many objects there are, so that a leak shows whatever caused it.
    pub fn count_objects(&self) -> usize {
        self.driver.count_objects()
    }
}

/// Unwraps a new object. GL fails to give one only when its context is lost.
pub(super) fn created<T>(outcome: Result<T, String>) -> T {
    outcome.expect("the GL context was lost")
}
