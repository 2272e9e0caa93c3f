"""The status icon of the rewind's charge, as tall as the heart."""

from canvas import Canvas, centred, grids

(HOURGLASS,) = grids("""
    OPOONNM
    .WEEDC.
    ..ONM..
    ...N...
    ..EOC..
    .EDODC.
    .OOONM.
    ONNNMML
""")


def draw() -> dict[str, Canvas]:
    return {"ui/hourglass": centred(HOURGLASS, 11, 10).outlined()}
