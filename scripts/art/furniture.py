"""What a home is built of and furnished with."""

from random import Random

from canvas import Canvas, grid, grids, standing, strip
from cave import FLAMES
from palette import mix, tones, translucent
from rocks import BRICKS

BED, WORKBENCH = grids("""
    .s............................ ..............................
    srp........................... ...edc...............nrqp.....
    rqo........................... ...dcbrrrqqS....WeeeeqKKo.....
    .po.........................s. ...cba........eedddddqppo.....
    rqo.WWWF...................srp sssssrsssssrrrrrrsssrrrrrrrrrq
    rqoWWWWFe.WFUUUUUUUUUUUUUT.rqo rqqqqqppqqqqqqqqqqqqqppqqqqqpo
    rpoWWFFeeWWeTTOTTTTOTTTTOTS.po qpppppppppooopppppppppppppppon
    rpoeFeeddWFeTOPOTTOPOTTOPOSrqo ..nnnnnnnnnnnnnnnnnnnnnnnnnn..
    rpoFFFFFFWFeTTOTTTTOTTTTOTSrpo ..qponrqqqqqqponrqqqqqqpnqpo..
    rpoeeeeeeFedSSSSSSSSSSSSSSRrpo ..reonqppONppoonqppONpponreo..
    rporrrrrreedNSNSNSNSNSNSNSMqpo ..rpo....................rpo..
    qpoqpppppppoooooooooooooooqqpo ..rpo....................rpo..
    qponnnnnnnnnnnnnnnnnnnnnnnnqpo ..qporrrrrqqqqqqrrrqqqqqqqpo..
    qon........................qon ..qon....................qon..
    pon........................pon ..pon....................pon..
""")

TABLE, PAINTING = grids("""
    ..............ji.............. POOOOOOOOOOOOOOOOOOOOOOOOOOOON
    ............UTkjON...WFe...... OLLLLLLLLLLLLLLLLLLLLLLLLLLLNM
    ....WFFe....TSihNM...FeeF..... OLCCCCCCCCCCCCCCCWCCCCCCCCCCNM
    ...WFFeed...DCCCCB...eed...... OLCCCPPCCCCCCCCCWWECCCCWWWCCNM
    sssssrrrrUUUUUUUUUUUTrrrrrrrrq OLDDPPPODDDDDDDWWFEEDDFFFFFDNM
    rqqqqqqqqTTTTTTTTTTTSqqqqqqqpo OLDDDPODDDDWDDwWvEVEvDDDDDDDNM
    .nnnnnnnnSOTOTOTOTOSRnnnnnnnn. OLEEEEEEEEwWEwwvvvVVVvEEEgEENM
    ..qpooooooSSSSSSSSSRoooooqpo.. OLtttttttwwvVvvvvvvVVVVtggftNM
    ..rqo......N.N.N.N.......rqo.. OLjjjkjjjvvvvVvvvvvVVVVVhgfENM
    ...po....................qo... OLiiijjjjjjjDEDDiiiiiiihhggfNM
    ..rqo....................rqo.. OLihiiUiiiCDDCChhhhhhhhhhnhhNM
    ..rpo....................rpo.. OLhhhhhhBCCDCCBBhhOhhhggggggNM
    ...po....................qo... ONNNNNNNNNNNNNNNNNNNNNNNNNNNNM
    ...pn....................pn... NMMMMMMMMMMMMMMMMMMMMMMMMMMMML
    ..qpon..................qpon.. ..............................
""")

ANVIL, LANTERN, STORAGE_CHEST, RELIC_CHEST, LOGS = grids("""
    .............. ......db...... .............. .............. ..............
    .............. ......ca...... .............. ......WZ...... ..............
    .............. .....O..M..... .............. ...PPOZYOON... ..............
    .............. ......NM...... rrrrrrrrrrrrqp .PPOvvOOvVNNM. ..............
    WWWWeeeeeeeedd ....OPONML.... rqnqqppqqqqnpo PWOvwvvvvVVNNM ..............
    .cddeddddddccb ...OONNNMML... qpnpppppoppnpo POOvvvvvVVVNNM ..............
    ...bcccccccbba ....otPPOn.... qpnpppedpppnon POOvvPPONVVNNM ..............
    .....abbbbaa.. ...ptPWPPOn... mmmmmmdbmmmmmm PPPOOPWZNOONNM ..............
    ......cbba.... ...pPWWWPOn... rqnqqqcaqqqnpo 555LLOZYMLL555 ..............
    .....ddcbba... ...pOPWPONn... qpnpppoopppnpo POOVVOYXMVVNML ..............
    ...eeddccbbb.. ....oOOONn.... ooonoooooooonn POOvvNMMLVVNML ....rqLNMpo...
    ..rsrrrrrqqqp. ...ONNNMMML... qpnppqqppppnpo OONvvvVVVVVNML ..rqpoMONLpoo.
    ..qpoppoppoon. ......ML...... qpnppppppopnon OONvVVVVVVGNML .sqpnLMNMLnpoq
    ..qpoppoppoon. .............. poooooooooonnn POOOOONNNNNNMM edcnedbLedcndb
    .qppopoopoonnn .............. nn..........nn ONM........NML cbbacbaacbbaba
""")

CHAIR, POTTED_PLANT = grids("""
    ..s........... ......kj......
    .srp.......... .....kjih.....
    .rqo.......... .....jih..UU..
    .rpoU......... .UU..jhg.UPOT.
    .rpoTS........ UPOT..h..UNTS.
    .rpoTS........ TNTS..h...TS..
    .rpoTS........ .TS...h..h....
    .rpoTS........ ..h.kjh.h.kjj.
    .rpoTS........ ...hjihhgkjiih
    .rpoSR........ .kjj.hhgjihhg.
    .rpo.......... kjiih.hg.hg...
    .rpo.......... jh.hghhgjji...
    .rpoUUUUUUTS.. .....ghhihhh..
    .rpoTTTTTSSR.. ......hg..gg..
    .rsrrrrrrrrqp. ..yyxxMMMMLL..
    .qpppppppppon. ..xMMMMMLLLo..
    .qon......qon. ...oooooonn...
    .rpo......rpo. ...xtMMtLLs...
    .rpoqqqqqprpo. ...xMttMssL...
    .rpo......rpo. ...MxMMMLLo...
    .qon......qon. ....MMMLLo....
    .pon......pon. ....LLLLoo....
""")

FURNACE = grid("""
    .........eeeeeeddddcb.........
    .........dccccccbbbba.........
    ..........aaaaaaaaaa..........
    ..........ddcadddcba..........
    ..........dcbadccbba..........
    ..........aaaaaaaaaa..........
    ..........daeddcadca..........
    .........edadccbacbba.........
    .......eeddaaaaaaaadccb.......
    .....eeddcaeddcadddcacbba.....
    ....eddccbadccbadccbacbbba....
    ...aaaaaaaaaaaaaaaaaaaaaaaa...
    ..eddcaedcaxMnyxnxMadcadcbba..
    ..dccbadnxMnLnMLnLnMLnacbbba..
    .eaaaaaxnMLnKKKKKKnLonMaaaaaa.
    .edcadxMLnKKKKmmKKKKnMLoadcba.
    .dcbadnnnKKKmmmmmmKKKnnnacbba.
    eaaaaxMLKKmmmmRRmmmmKKMLoaaaaa
    eddcaMLLKmmmRRRRRRmmmKLooadcba
    dccbannnKmmRRRRRRRRmmKnnnacbba
    aaaaaxMLKmRRRRSSRRRRmKMLoaaaaa
    edadcMLLKmRRRSSSSRRRmKLoocadba
    dcacbnnnKRRRSSLLSSRRRKnnnbacba
    aaaaaxMLKRRSSLLLLSSRRKMLoaaaaa
    eddcaMLLKRSSLLMMLLSSRKLooadcba
    dccbaLLoKRSLLMMMMLLSRKoonacbba
    eeeeeeetttPPPPPPPPtttsddddddcb
    dcccccccddddddddddddccccbbbbba
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    ddcadddcadddcadddcaddccadccbba
    cbbacbbbacbbbacbbbacbbbacbbaaa
""")

COALS = grid("mLMnNOMmNMnLLm")

SHINGLES = grid("""
    aabbbbaa
    abbbbbba
    bbccccbb
    bccccccb
    bcdccccb
    bcdccccb
    acddcdca
    aacdddaa
""")

HINGE, KNOB, PANES = grids("""
    edddcb PO FEDnEDC
    cbbbaa NM EDCnDCC
    ...... .. DCCnCCB
    ...... .. nnnnnnn
    ...... .. EDCnDCC
    ...... .. DCBnCBB
""")

BINDINGS = ("RST", "ABC", "ghi", "LMN", "Vvw", "fXY", "qst")


def _placed(sprite: Canvas, width: int = 16, height: int = 16, ink: str = "m") -> Canvas:
    """The floor's own dark edge closes the outline underneath."""
    return standing(sprite, width, height).outlined(ink)


def _board(width: int, height: int, ramp: str = "oqr") -> Canvas:
    """A rectangle lit from the upper left. The ramp is its shadow, face and highlight."""
    out = Canvas(width, height)
    for x, y in out.points():
        shadowed = x == width - 1 or y == height - 1
        out.put(x, y, ramp[0 if shadowed else 2 if x == 0 or y == 0 else 1])
    return out


def _lintel_and_sill(out: Canvas) -> Canvas:
    return out.stamp(_board(14, 2, "oqs"), 1, 1).stamp(_board(14, 2, "oqs"), 1, 46).outlined("m")


def _door_closed() -> Canvas:
    out = Canvas(16, 48).stamp(_board(6, 41), 5, 4)
    for y in range(6, 43):
        if y % 9 > 2:
            out.put(7 + y // 9 % 2, y, "p")
    out.stamp(HINGE, 5, 9).stamp(HINGE, 5, 38).stamp(KNOB, 3, 28).stamp(KNOB, 11, 28)
    return _lintel_and_sill(out)


def _door_open() -> Canvas:
    leaf = Canvas(16, 48)
    # The far edge is shorter, which makes the leaf look swung away from the viewer.
    for x, key in enumerate("rqqoqpon"):
        for y in range(4 + x // 2, 45 - x // 2):
            leaf.put(1 + x, y, key)
    leaf.stamp(Canvas(5, 6).stamp(PANES, -1), 2, 14)
    leaf.stamp(HINGE, 0, 9).stamp(HINGE, 0, 38).stamp(KNOB, 7, 28)
    out = _lintel_and_sill(leaf)
    for y in range(4, 45):
        out.put(14, y, "p")
        out.put(15, y, "m")
    return out


def _furnace(frame: int) -> Canvas:
    out = _placed(FURNACE, 32, 32, "K")
    for step, left, top in ((1, 8, 19), (2, 16, 19), (0, 12, 17)):
        out.stamp(Canvas(8, 26 - top).stamp(FLAMES[(frame + step) % len(FLAMES)]), left, top)
    return out.stamp(COALS.mirrored() if frame % 2 else COALS, 9, 26)


def _campfire(frame: int) -> Canvas:
    out = _placed(LOGS)
    for step, left, top in ((1, 2, 3), (2, 6, 3), (0, 4, 0), (3, 4, 3)):
        out.stamp(FLAMES[(frame + step) % len(FLAMES)], left, top)
    return out.stamp(standing(LOGS))


def _bookshelf() -> Canvas:
    rng = Random(3)
    out = Canvas(30, 31).stamp(_board(28, 31, "npr"), 1, 0)
    for shelf, (first, last) in enumerate(((3, 20), (8, 26), (3, 23))):
        floor = 11 + shelf * 9
        out.stamp(_board(24, 8, "mmK"), 3, floor - 8).stamp(grid("r" * 24), 3, floor)
        for index, left in enumerate(range(first, last, 2)):
            dark, body, light = tuple(BINDINGS[(index * 3 + shelf * 2) % len(BINDINGS)])
            band = "sr" if index % 3 == shelf else body + dark
            rows = [light + body, band, *[body + dark] * rng.randint(2, 5)]
            out.stamp(grid(" ".join(rows)), left, floor - len(rows))
    out.stamp(grid(".q. .E. ZWY YYX"), 23, 7).stamp(grid(".O. .P. .t. .s. NMM"), 4, 15)
    return _placed(out.stamp(_board(30, 3, "oqs")), 32, 32)


def _relic_chest() -> Canvas:
    chest = _placed(RELIC_CHEST, ink="5")
    glow = chest.outlined(translucent("O", 130)).outlined(translucent("O", 55))
    return glow.stamp(grid(".P. PWP .P."), 12, 1)


def _pane(alpha: int) -> Canvas:
    out = Canvas(16, 16)
    for x, y in out.points():
        glint = x + y in (7, 8, 11, 24) and 1 < x < 14 and 1 < y < 14
        out.put(x, y, translucent("W", alpha + 90) if glint else translucent("E", alpha))
    return out


def _glass_block() -> Canvas:
    rim = _board(16, 16, "DKF").recolored("DF", [translucent("D", 210), translucent("F", 210)])
    return rim.stamp(Canvas(14, 14).stamp(_pane(45), -1, -1), 1, 1)


def _window() -> Canvas:
    """Half a glazing bar on each side, so that neighbouring tiles join into one window."""
    out = _pane(40)
    for step in range(16):
        for ring, paint in ((0, "n"), (15, "o")):
            out.put(step, ring, paint)
            out.put(ring, step, paint)
    return out


def _roof() -> Canvas:
    out = Canvas(16, 16, wrap="xy")
    for index, (left, top) in enumerate(((0, 0), (8, 0), (4, 8), (12, 8))):
        ramp = [mix(tone, "M", index % 3 * 0.05) for tone in tones("6e2434 8c2d3a a93a40 c4524c")]
        out.stamp(SHINGLES.recolored("abcd", ramp), left, top)
    return out


def draw() -> dict[str, Canvas]:
    pieces = {
        "door_closed": _door_closed(),
        "door_open": _door_open(),
        "bed": _placed(BED, 32),
        "workbench": _placed(WORKBENCH, 32),
        "furnace": strip([_furnace(frame) for frame in range(4)]),
        "anvil": _placed(ANVIL, ink="K"),
        "table": _placed(TABLE, 32),
        "chair": _placed(CHAIR, 16, 24),
        "bookshelf": _bookshelf(),
        "lantern": Canvas(16, 16).stamp(LANTERN, 1, 0).outlined("m"),
        "campfire": strip([_campfire(frame) for frame in range(4)]),
        "painting": _placed(PAINTING, 32),
        "potted_plant": _placed(POTTED_PLANT, 16, 24),
        "storage_chest": _placed(STORAGE_CHEST),
        "relic_chest": _relic_chest(),
        "glass_block": _glass_block(),
        "wall_glass": _window(),
        "wall_brick": BRICKS.recolored("abcde", tones("2c3538 344042 384546 3c4a4a 3f4e4d")),
        "roof": _roof(),
    }
    return {f"home/{name}": piece for name, piece in pieces.items()}
