"""The inventory icons of crafted and found gear, framed alike."""

import gear_held
import gear_materials
import gear_pack
import gear_worn
from canvas import Canvas, centred


def draw() -> dict[str, Canvas]:
    icons = gear_materials.ICONS | gear_held.ICONS | gear_worn.ICONS | gear_pack.ICONS
    return {f"items/{name}": centred(icon).outlined() for name, icon in icons.items()}
