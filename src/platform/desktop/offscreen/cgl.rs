//! macOS: CGL, whose contexts need no window.

use std::ffi::{CString, c_void};
use std::ptr;

use cgl::{
    CGLChoosePixelFormat, CGLContextObj, CGLCreateContext, CGLDestroyContext,
    CGLDestroyPixelFormat, CGLError, CGLGetCurrentContext, CGLPixelFormatAttribute,
    CGLSetCurrentContext, kCGLNoError, kCGLPFAAllowOfflineRenderers, kCGLPFAOpenGLProfile,
};

/// `kCGLOGLPVersion_3_2_Core`, which gives the latest core profile that the machine has.
const CORE_PROFILE: CGLPixelFormatAttribute = 0x3200;

pub(in crate::platform) struct Offscreen {
    context: CGLContextObj,
}

impl Offscreen {
    /// A context for the core profile of OpenGL 3.3.
    pub fn new() -> Result<Self, String> {
        let attributes = [
            kCGLPFAOpenGLProfile,
            CORE_PROFILE,
            kCGLPFAAllowOfflineRenderers,
            0,
        ];
        let mut format = ptr::null_mut();
        let mut screens = 0;
        // SAFETY: the list is terminated, and the other two point to places for the answer.
        check(unsafe {
            CGLChoosePixelFormat(attributes.as_ptr(), &raw mut format, &raw mut screens)
        })?;
        if format.is_null() {
            return Err("no renderer has a core profile".to_owned());
        }
        let mut context = ptr::null_mut();
        // SAFETY: the format has just been made, and null shares with no other context.
        let created = unsafe { CGLCreateContext(format, ptr::null_mut(), &raw mut context) };
        // SAFETY: the context keeps its own reference to the format.
        unsafe { CGLDestroyPixelFormat(format) };
        check(created)?;
        Ok(Self { context })
    }

    pub fn make_current(&self) {
        // SAFETY: the context is this value's own.
        unsafe { CGLSetCurrentContext(self.context) };
    }

    /// Leaves whichever other context is current as it is.
    pub fn release(&self) {
        // SAFETY: it takes no arguments.
        if unsafe { CGLGetCurrentContext() } == self.context {
            // SAFETY: null asks for no context.
            unsafe { CGLSetCurrentContext(ptr::null_mut()) };
        }
    }

    /// The program is linked to the OpenGL framework, which has every function.
    pub fn function(&self, name: &str) -> *const c_void {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the name is a C string.
        unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) }
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        self.release();
        // SAFETY: the context is this value's own, and is not current.
        unsafe { CGLDestroyContext(self.context) };
    }
}

fn check(code: CGLError) -> Result<(), String> {
    if code == kCGLNoError {
        return Ok(());
    }
    Err(format!("CGL gives the error {code}"))
}
