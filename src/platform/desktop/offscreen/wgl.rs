//! Windows: WGL, whose contexts need a window, though it is never shown.

use std::ffi::{CString, c_void};
use std::{io, mem, ptr};

use windows_sys::Win32::Foundation::{HWND, PROC};
use windows_sys::Win32::Graphics::Gdi::{GetDC, HDC, ReleaseDC};
use windows_sys::Win32::Graphics::OpenGL::{
    ChoosePixelFormat, HGLRC, PFD_DRAW_TO_WINDOW, PFD_SUPPORT_OPENGL, PIXELFORMATDESCRIPTOR,
    SetPixelFormat, wglCreateContext, wglDeleteContext, wglGetCurrentContext, wglGetProcAddress,
    wglMakeCurrent,
};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleW, GetProcAddress};
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP};
use windows_sys::{s, w};

// These come from the extension WGL_ARB_create_context.
const MAJOR_VERSION: i32 = 0x2091;
const MINOR_VERSION: i32 = 0x2092;
const PROFILE_MASK: i32 = 0x9126;
const CORE_PROFILE: i32 = 1;
type CreateContext = unsafe extern "system" fn(HDC, HGLRC, *const i32) -> HGLRC;

pub(in crate::platform) struct Offscreen {
    window: HWND,
    device: HDC,
    context: HGLRC,
}

impl Offscreen {
    /// A context for the core profile of OpenGL 3.3.
    pub fn new() -> Result<Self, String> {
        let mut offscreen = Self::with_no_context()?;
        offscreen.choose_pixel_format()?;
        // The function that makes a modern context can be had only from an old one.
        // SAFETY: the device is the window's, and has a pixel format.
        offscreen.context = unsafe { wglCreateContext(offscreen.device) };
        offscreen.make_current();
        let modern = offscreen.create_core_context()?;
        offscreen.delete_context();
        offscreen.context = modern;
        Ok(offscreen)
    }

    fn with_no_context() -> Result<Self, String> {
        let none = ptr::null_mut();
        let class = w!("STATIC");
        // SAFETY: the class is one of the system's own, and all the other pointers may be null.
        let window = unsafe {
            CreateWindowExW(
                0,
                class,
                ptr::null(),
                WS_POPUP,
                0,
                0,
                1,
                1,
                none,
                none,
                none,
                none,
            )
        };
        if window.is_null() {
            return Err(last_error());
        }
        // SAFETY: the window has just been made.
        let device = unsafe { GetDC(window) };
        Ok(Self {
            window,
            device,
            context: none,
        })
    }

    fn choose_pixel_format(&self) -> Result<(), String> {
        let wanted = PIXELFORMATDESCRIPTOR {
            nSize: size_of::<PIXELFORMATDESCRIPTOR>() as u16,
            nVersion: 1,
            dwFlags: PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
            cColorBits: 24,
            ..PIXELFORMATDESCRIPTOR::default()
        };
        // SAFETY: the device is the window's, and the description outlives the call.
        let format = unsafe { ChoosePixelFormat(self.device, &raw const wanted) };
        // SAFETY: as above. A format of 0, which stands for none, is refused.
        match unsafe { SetPixelFormat(self.device, format, &raw const wanted) } {
            0 => Err(last_error()),
            _ => Ok(()),
        }
    }

    fn create_core_context(&self) -> Result<HGLRC, String> {
        // SAFETY: the name is a C string.
        let address = unsafe { wglGetProcAddress(s!("wglCreateContextAttribsARB")) };
        // SAFETY: this is the function's signature in its extension.
        let create = unsafe { mem::transmute::<PROC, Option<CreateContext>>(address) };
        let create = create.ok_or("the driver has only an early OpenGL")?;
        let attributes = [
            MAJOR_VERSION,
            3,
            MINOR_VERSION,
            3,
            PROFILE_MASK,
            CORE_PROFILE,
            0,
        ];
        // SAFETY: the device is the window's, and the list is terminated.
        let context = unsafe { create(self.device, ptr::null_mut(), attributes.as_ptr()) };
        if context.is_null() {
            return Err(last_error());
        }
        Ok(context)
    }

    pub fn make_current(&self) {
        // SAFETY: both handles are this value's own.
        unsafe { wglMakeCurrent(self.device, self.context) };
    }

    /// Leaves whichever other context is current as it is.
    pub fn release(&self) {
        // SAFETY: it takes no arguments.
        if unsafe { wglGetCurrentContext() } == self.context {
            // SAFETY: null asks for no context.
            unsafe { wglMakeCurrent(ptr::null_mut(), ptr::null_mut()) };
        }
    }

    /// The driver gives the functions since OpenGL 1.1, and the system's library the rest.
    pub fn function(&self, name: &str) -> *const c_void {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the name is a C string, and the program is linked to that library.
        let function = unsafe {
            let library = GetModuleHandleW(w!("opengl32.dll"));
            GetProcAddress(library, name.as_ptr().cast())
                .or_else(|| wglGetProcAddress(name.as_ptr().cast()))
        };
        function.map_or(ptr::null(), |function| function as *const c_void)
    }

    fn delete_context(&mut self) {
        self.release();
        let context = mem::replace(&mut self.context, ptr::null_mut());
        // SAFETY: the context is this value's own, or null, which is refused.
        unsafe { wglDeleteContext(context) };
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        self.delete_context();
        // SAFETY: both handles are this value's own, and it cannot leave the thread that made them.
        unsafe {
            ReleaseDC(self.window, self.device);
            DestroyWindow(self.window);
        }
    }
}

fn last_error() -> String {
    format!("Windows says {}", io::Error::last_os_error())
}
