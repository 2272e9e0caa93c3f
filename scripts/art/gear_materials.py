"""Icons of what is mined, smelted or dropped, and then crafted with."""

from canvas import Canvas, grids
from palette import Paint, mix

# Each replaces the steel ramp. Iron is blue, like its ore, so that torchlight cannot gild it.
STEEL = "abcdeW"
COPPER: list[Paint] = ["R", "L", mix("L", "M", 0.55), "M", mix("M", "y", 0.65), "P"]
IRON: list[Paint] = ["A", mix("B", "a", 0.4), mix("C", "b", 0.45), mix("D", "c", 0.3), "E", "W"]
GOLD: list[Paint] = ["L", mix("L", "M", 0.6), mix("M", "N", 0.4), "N", "O", "P"]

BAR, SHELL, FROST, FUR = grids("""
    .............. ....O....N.... .............. ..ee......ed..
    .............. ....ON..NM.... ....WWWFFE.... .eWWe.WF.eFed.
    ........eWe... .....OPNM..... ..WWFWWFFEED.. .eWWWWWWFFFed.
    ......eeWeeed. ...YZWZYYXX... .WFFEWFFFEDDC. ..eWWWWFFFed..
    ....eeWeeeeeWb ...YZYYYXXA... WFFEEWFFFEDDCC ...WWFWFeFe...
    ..eeeeeeeeWdcb ..OPOOONNNMM.. EWWWWWWWFFFEEB ..eWFeWFdFed..
    .WeeeeeeWdccbb .YZWZYXKZYYXA. .DEEEDFEECCCB. ...WWeFFFFe...
    .eWWeeWdcccbbb .ZWZYYXKZYXXA. ..DEEDFEECCB.. ..eWWWFeFFed..
    eddeWWccccbbaa .YZYYYXKYYXXV. ...DEDFEDCB... ...WFWFdFed...
    edddecccbbaa.. .YYYYXAKYXXAV. ....DDFEDB.... ..eFeFFFeFed..
    dcccdcbbaa.... .XYYXXA.XXXAV. .....DEDC..... .eFFdeFFddeed.
    .bbccbaa...... ..XXXAV.XXAV.. ......DC...... .eed.dFed.ddc.
    ...bba........ ...XAV...AV... .............. ..d...ed...c..
    .............. ....V.....V... .............. ......d.......
""")

PEARL, SPORE_HEART, RUNE, BONE, EMBER = grids("""
    ............W. ...Z.....Z.... ....cccbba.... .........PP... .......M......
    ...........WFW ..ZYY...ZYY.Z. ...cb44444a... ........PPPt.. ...N..MN......
    .....FFFE...W. ...w.....w.... ..cb44XZX443.. ........PPtsP. ......NNM..M..
    ...FFWWFFEw... ..IJJI..IIIH.. ..b44XZXZX43.. ........PtttPt .....MNONM....
    ...FWWWWFJw... .IJWWJIIIZZHH. .cb4XZX4XZX33. .......Pttstts ....MNOPONL...
    ..FFWWWFFJwv.. .IJWJIIIIZYHG. .b4XZX4WXXZX3. ......Ptsr.sr. ...MNOPWPOML..
    ..FFFWFFJJwv.. .IJIIIZIIHHHG. .b44XZX4XZX33. .....Ptsr..... ..LNOPWWPONLS.
    ..EFFFFJJwwv.. .IIIIZWZHHHGG. .a444XZXZX433. ....Ptsr...... ..LMNOPPONMLS.
    ..EJJJJJwwEv.. ..HIIIZYHHZG.. .a4444XZX4332. .PPPtsr....... ..SLMNOONMLSR.
    ...wJJwwwEv... ...HZIHHHGG... .a44YX4X4XY32. PPPttr........ ..nSLMNMMLSRm.
    ...vwwEEEvv... ....HHHHGG.... ..444ZX4XZ32.. Ptsttr........ ..onnSMLSnnmm.
    .....vvvv..... .....HHGG..... ..3444YZY332.. .srPts........ ...nonLnnSmm..
    .............. ......GG...... ...33333322... ...tsr........ ....mmmmmmm...
    .............. .............. ....222222.... ....r......... ..............
""")

SIGIL, CORE = grids("""
    .....eeed..... ......ON......
    ...eeWWeddc... ....OONNMM....
    ..eWdbbbbcdc.. ...ONaaaaML...
    .eWdbaWeabccb. ..ONaXYYXaML..
    .eebaaWeaabcb. .ONaXZWZYXaML.
    eWbaeWWWedabcb .OaXZWWWZYXaL.
    eebWWWWeeddbba OOaYZWWZZYXaLL
    debeeWeeddcbba NNaYZZZZYYXaLL
    dcbadeeddcabba .NaXYZZYYXXaL.
    .dcbaaddaabba. .NMaXYYYXXaLL.
    .ccbbadcabbba. ..MMaXXXXaLL..
    ..cbcbbbbbaa.. ...MLaaaaLL...
    ...bbccbbaa... ....LLLLLL....
    .....baaa..... ......LL......
""")

ICONS: dict[str, Canvas] = {
    "copper_bar": BAR.recolored(STEEL, COPPER),
    "iron_bar": BAR.recolored(STEEL, IRON),
    "gold_bar": BAR.recolored(STEEL, GOLD),
    "shell": SHELL,
    "frost": FROST,
    "fur": FUR,
    "pearl": PEARL,
    "spore_heart": SPORE_HEART,
    "rune": RUNE,
    "bone": BONE,
    "ember": EMBER,
    "sun_sigil": SIGIL.recolored(STEEL, GOLD),
    "ice_sigil": SIGIL.recolored(STEEL, "BCDEFW"),
    "tide_sigil": SIGIL.recolored(STEEL, "AVXYZW"),
    "sentinel_core": CORE,
}
