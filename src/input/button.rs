use std::fmt;
use std::str::FromStr;

use crate::base::Error;

macro_rules! buttons {
    ($($name:ident = $code:literal,)*) => {
        /// A key, a mouse button, a notch of the wheel, or a gamepad button.
        ///
        /// Keys are named by their position on a US keyboard, so `W` is the same physical key on a
        /// French one. A button parses from its name, or GLFW's, in any letter case.
        ///
        /// `WheelUp`, `WheelDown` and `MouseMove` are pressed in each tick in which that happened.
        /// `StickLeft` and its like are a pad's left stick, and `AimLeft` and its like the right one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Button {
            $(#[doc = concat!("`", stringify!($name), "`")] $name = $code,)*
        }

        const NAMES: &[(Button, &str)] = &[$((Button::$name, stringify!($name)),)*];
    };
}

// Keys have GLFW's codes. Mouse and gamepad buttons follow in GLFW's order.
buttons! {
    Space = 32, Apostrophe = 39, Comma = 44, Minus = 45, Period = 46, Slash = 47, Semicolon = 59, Equal = 61,
    Num0 = 48, Num1 = 49, Num2 = 50, Num3 = 51, Num4 = 52, Num5 = 53, Num6 = 54, Num7 = 55, Num8 = 56, Num9 = 57,
    A = 65, B = 66, C = 67, D = 68, E = 69, F = 70, G = 71, H = 72, I = 73, J = 74, K = 75, L = 76, M = 77, N = 78, O = 79,
    P = 80, Q = 81, R = 82, S = 83, T = 84, U = 85, V = 86, W = 87, X = 88, Y = 89, Z = 90,
    LeftBracket = 91, Backslash = 92, RightBracket = 93, GraveAccent = 96, World1 = 161, World2 = 162,
    Escape = 256, Enter = 257, Tab = 258, Backspace = 259, Insert = 260, Delete = 261, Right = 262, Left = 263,
    Down = 264, Up = 265, PageUp = 266, PageDown = 267, Home = 268, End = 269, CapsLock = 280, ScrollLock = 281,
    NumLock = 282, PrintScreen = 283, Pause = 284,
    F1 = 290, F2 = 291, F3 = 292, F4 = 293, F5 = 294, F6 = 295, F7 = 296, F8 = 297, F9 = 298, F10 = 299, F11 = 300,
    F12 = 301, F13 = 302, F14 = 303, F15 = 304, F16 = 305, F17 = 306, F18 = 307, F19 = 308, F20 = 309, F21 = 310,
    F22 = 311, F23 = 312, F24 = 313, F25 = 314,
    Kp0 = 320, Kp1 = 321, Kp2 = 322, Kp3 = 323, Kp4 = 324, Kp5 = 325, Kp6 = 326, Kp7 = 327, Kp8 = 328, Kp9 = 329,
    KpDecimal = 330, KpDivide = 331, KpMultiply = 332, KpSubtract = 333, KpAdd = 334, KpEnter = 335,
    KpEqual = 336,
    LeftShift = 340, LeftControl = 341, LeftAlt = 342, LeftSuper = 343, RightShift = 344,
    RightControl = 345, RightAlt = 346, RightSuper = 347, Menu = 348,
    MouseLeft = 400, MouseRight = 401, MouseMiddle = 402, Mouse4 = 403, Mouse5 = 404, Mouse6 = 405,
    Mouse7 = 406, Mouse8 = 407, WheelUp = 410, WheelDown = 411, MouseMove = 412,
    PadA = 420, PadB = 421, PadX = 422, PadY = 423, PadLeftBumper = 424, PadRightBumper = 425, PadBack = 426,
    PadStart = 427, PadGuide = 428, PadLeftThumb = 429, PadRightThumb = 430, PadUp = 431, PadRight = 432,
    PadDown = 433, PadLeft = 434, PadLeftTrigger = 435, PadRightTrigger = 436, StickLeft = 437,
    StickRight = 438, StickUp = 439, StickDown = 440, AimLeft = 441, AimRight = 442, AimUp = 443,
    AimDown = 444,
}

impl Button {
    /// One more than the highest code.
    pub(super) const COUNT: usize = Self::AimDown as usize + 1;

    /// Every button.
    pub fn all() -> impl Iterator<Item = Button> {
        NAMES.iter().map(|(button, _)| *button)
    }

    /// Whether it is on a gamepad.
    pub fn is_gamepad(self) -> bool {
        self as i32 >= Self::PadA as i32
    }

    /// Whether it is on the mouse.
    pub(crate) fn is_mouse(self) -> bool {
        self as i32 >= Self::MouseLeft as i32 && !self.is_gamepad()
    }

    /// `None` for a code that names no button, such as GLFW's -1 for a volume key.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn from_code(code: i32) -> Option<Self> {
        Self::all().find(|button| *button as i32 == code)
    }
}

impl FromStr for Button {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let plain = text.trim().to_ascii_lowercase().replace('_', "");
        let wanted = match plain.strip_prefix("glfwkey").unwrap_or(&plain) {
            digit if digit.len() == 1 && digit.as_bytes()[0].is_ascii_digit() => {
                format!("num{digit}")
            }
            "esc" => "escape".to_owned(),
            "return" => "enter".to_owned(),
            name => name.to_owned(),
        };
        let found = NAMES
            .iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(&wanted));
        found.map(|(button, _)| *button).ok_or_else(|| {
            Error::new(format!(
                "`{text}` is not a key or button: try names like A, Space, Left, LeftShift, F3 or MouseLeft"
            ))
        })
    }
}

impl serde::Serialize for Button {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Button {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Button {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_parse_in_any_spelling() {
        assert!(
            Button::all().all(|button| button.to_string().to_uppercase().parse() == Ok(button))
        );
        assert_eq!("GLFW_KEY_LEFT_SHIFT".parse(), Ok(Button::LeftShift));
        assert_eq!("7".parse(), Ok(Button::Num7));
        assert!("Jump".parse::<Button>().is_err());
    }
}
