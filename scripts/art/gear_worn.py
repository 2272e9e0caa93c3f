"""Icons of armour and charms. Each has its own outline, so none is told by colour alone."""

from canvas import Canvas, grids
from gear_materials import COPPER, STEEL

CUIRASS, SHELL_ARMOR, GOLD_ARMOR, RUNE_ARMOR = grids("""
    .............. .............. P............O Z............Y
    ..eWe....edc.. .YZZO....NYYX. OPPON....NOONM ZYba......a4YX
    .eWedemmdcdcb. YZWZYO11NYZYXA OPWONPRRONOONM bbaaaZ11Y44443
    eWedbeWedcaccb YYYYXZONYXXXAV NOONLOPONMLNML ba443aZZY34332
    ddcbeWeddccaba NONNMZZYYXMMML .MMLOPOONNMLL. ZYYX3ba443XYYX
    .aa.eWeddcb.a. XAV.ZWZAYYX.AV ...OPOUTSNNM.. .33.ba4Z443.2.
    ....eedddcb... ....YZYAYXX... ...OOOTTRNML.. ...ba4Z4Z432..
    ....bddccba... ...XYYXAXXAV.. ...MNOOSNMML.. ...a4Z4W4Y32..
    ....dbbbbab... ....ONNOMML... ....MNONMML... ....44Z4Y32...
    ....nnOOnmm... ....ZWYAYYX... ....SSPORRR... ....444Y332...
    ...eedNNdccb.. ...YZYYAYXXA.. ...OPONMONML.. ....vwvvVVV...
    ...edbddcacb.. ...YYXXAXXAV.. ..OONLTSRLNML. ...ba44Z4332..
    ....c.cba.a... ....XA...AV... ..MML.SSR.LLL. ..ba443.33322.
    .............. .............. .......R...... ..ZYYX...XYYX.
""")

DIVING_HELM, FEATHER, WIND, FUEL_TANK, EMBER_WARD = grids("""
    ......ON...... ...........WWW ....OPOONN.... .....TTSS..... ...sr....rq...
    ....yyMMML.... ........WWWWFE ..OPBBBBBBNN.. ......cb...... ..s........p..
    ..yyPyMMMMLL.. ......WWWWWdED .OPBBBBWWBBNM. ....eWeddc.... ..r........p..
    ..yPMOPOONLL.. .....WWWFWdEED .OBBBBBBBWBAM. ...eWeeddcb... ...rq.ON.qp...
    .yyMOAABBANLL. ....WWWFWdEED. OBBBBBBBBWBAAM ...WWedddcb... ..OPOOOONNNM..
    OyMOABWDBBAMLM ....WWFWdEDD.. OBZFWWWWWBAAAM ...TUTTNSSR... ..O22232222M..
    NMMOBWDCCBBMLL ...WWFWdEE.... OBBBBBBBBAAAAM ...TUTNOSSR... ..O223M32M2M..
    NMMNBDCCCCBMLL ...WFWdEEDDC.. OBBZZFWWWWFAAM ...TTNOPNSR... ..N23MNM322L..
    .MMMNBCCDBMLR. ...FWdEDDCC... NBBBBBBAAAAEAL ...TTNPPNSR... ..N2MNOOM32L..
    ..LMLNMMMLLR.. ...EdDDC...... NBBYZZEAAAAEAL ...STSNNSRR... ..N2MOPPNM2L..
    ...RLLLLLRR... ..OOCCB....... .NBBAAAAAEEAL. ...eWeddcbb... ...N2MPPM2L...
    .OPOOONNNNMML. .OTNM......... .NMAAAAAAAALL. ...deddccba... ....M2222L....
    .NnNNnMMnMLnL. .eMM.......... ..MMAAAAAALL.. ....bcbbaa.... .....MMLL.....
    .............. e............. ....MMLLLL.... .....NOM...... ..............
""")

CLAW, LANTERN, HOURGLASS, FLIPPERS = grids("""
    ..rqqqqqqpp... .....OON...... .OPPOOOONNNMM. ..OON....OON..
    .rqppUTpppoo.. ....O...M..... .NMMMMMMMLLLL. .O223M..O223M.
    .qpppTSppoon.. ....N...M..... ..qWEDDDDDCo.. .O222M..O222M.
    .OPOOONNNNMM.. .....ONM...... ..qWEDDDDDCo.. .OPONM..OPONM.
    .WWe.WWe.Wed.. ...OPOONML.... ..qEPOOONNCo.. ..ONM....ONM..
    .WWd.WWd.Wec.. ..OONNNMMML... ..q.EOONNC.o.. ..ZYX....ZYX..
    .Wed.Wed.Wec.. ...NtPPPtL...O ..q..EONC..o.. ..ZYX....ZYX..
    .Wed.Wed.Wec.. O..NPPWPOL.... ..q..EOCC..o.. .ZYYYX..ZYYYX.
    .Wec.Wec.Wdc.. ...NPWWWOL.... ..p.WEODDC.n.. .ZYZYX..ZYZYX.
    ..Wd..Wd..Wd.. ...NOWWPOL..O. ..pWEDPODDCn.. .ZXZXY..ZXZXY.
    ..We..We..Wd.. .O.MNOOONL.... ..pEDPOONDCn.. ZYXZXY..ZXZXYX
    ...We..We..We. ..OONNNMMML... ..pPOOONNNMn.. ZYXZXY..ZXZXYX
    ....W...W...W. ...MMMLLLL.... .OPPOOOONNNMM. ZXXZXY..ZXZXXY
    .............. .............. .NMMMMMMMLLLL. Z..Z.Y..Z.Z..Y
""")

ICONS: dict[str, Canvas] = {
    "copper_armor": CUIRASS.recolored(STEEL, COPPER),
    "shell_armor": SHELL_ARMOR,
    "gold_armor": GOLD_ARMOR,
    "rune_armor": RUNE_ARMOR,
    "diving_helm": DIVING_HELM,
    "feather_charm": FEATHER,
    "wind_charm": WIND,
    "fuel_tank": FUEL_TANK,
    "ember_ward": EMBER_WARD,
    "claw_charm": CLAW,
    "lantern_charm": LANTERN,
    "hourglass": HOURGLASS,
    "flippers": FLIPPERS,
}
