"""Icons of tools and weapons. Whatever is swung has its grip at the bottom left."""

from canvas import Canvas, grid, grids
from gear_materials import COPPER, GOLD, IRON, STEEL
from items import PICK, SWORD

RUNE_PICK, HAMMER, BUCKET, HOOK, WAND = grids("""
    ..YZZWWZZ..... ......W....... .....cddc..... ....eWWWWWe... .....Z.....WW.
    YZ4444444Z.WZ. .....WWe...... ...cd....cb... ...We...eWWe.. .........WWZZY
    ..3333Z344ZZY. ....WWeed..... ..c........b.. ...W.....edWe. ........WZWZYX
    ......33444Z.. ...eWeeddd.r.. ..c.eWWeed.b.. ........edbdd. ........ZWZYYX
    .......w3Z44Z. ....cdddddcp.. .deeaaaaaaddc. .......edb..d. .......OZZYYX.
    ......wvV344Z. .....bcddddc.. .eaa333333aac. ......edb...d. .......ONYXX..
    .....wvV.3344Y ......bcdddeW. .dea344443acb. .....edb....d. ......wvNMM...
    ....wvV...3Z4Y ......rbcdeeed ..deWeeeddcb.. ...OONb.....d. .....wvV.....Z
    ...wvV....334Y .....rqobdeed. ..dWeddccbba.. ...O.M.....dc. ....wvV.......
    ..wvV......34Y ....rqo..cdd.. ..dWeddccbba.. ...NMM...Wdc.. ...ONM....Z...
    .YYV.......34Y ...rqo....c... ..bcbbbaaaaa.. ..sr.......... ..wvV.........
    ZYX.........Y. .SSqo......... ...deddccba... .sq........... .wvV..........
    YX..........X. TSR........... ...deddccba... .r...rsr...... ONV...........
    .............. SR............ ....cbbbaa.... ..rqq...qp.... NM............
""")

# Laid over the bucket, in water's colours.
BRIMFUL = grid("""
    ....DEWEDD..
    ..CDEDDCCDCB
    ...CCDCCBCB.
    ........DC..
    ........DB..
    ........C...
    ............
    ........C...
""")

BROADSWORD, FROST_BLADE, RUNE_SWORD, BOMB = grids("""
    ...........WWW ...........WWW ..........ZWWW ..........O.N.
    ..........Wedc .......W..WFDC .........Zb4aZ ...........P..
    .........Wedcb .......EWWFDCB ........Zb4Z3Y ........rsOWO.
    ........Wedcb. .......EWFDCB. .......Zb4Y33Y .......r...M..
    .......Wedcb.. ....W..WFDCB.. ......Zb4Z43Y. .....dcb..N..M
    ......Wedcb... ....EWWFDCCDE. .....Zb4Y33Y.. ...44cba33....
    .ON..Wedcb.... .W..EWFDCB.... .w..Zb4Z43Y... ..4bb4443332..
    ..ONWedcb..... .EF.WFDCB..... .wv.b4Y33Y.... .4bWdb443322..
    ...ONdcb...... ..EDFDCCDE.... ..wvV433Y..... .4bdb4443322..
    ...nTSM....... ...DZYB....... ...vWZ3Y...... .44b44433322..
    ..onSRML...... ...AYXC....... ...aZYV....... .34444333242..
    .Oom..LML..... ..BA..CDC..... ..ba.VvvV..... .33333332242..
    OPN.....L..... EFA.....E..... ZWa....Vv..... ..233322442...
    NM............ DC............ YZ............ ....22222.....
""")

BOW, GOLD_BOW, ARROW, FIRE_ARROW = grids("""
    ...qsr........ ..OPPO........ ..........eWWW ........M.NOPP
    ...e.rrq...... ...Z.OON.O.... .........eWedc .......MMNOPWP
    ...e...rq..... ...Z...OON.... ..........edcb ......L.MOPWPO
    ...e....rp.... ...Z....OM.... .........rqcb. .......MNOOPON
    ...e....rqo... ...Z....ONM... ........rq..b. ......LMNrqONM
    ...e.....qo... ...Z.....ONL.. .......rq..... .......LrqMNM.
    ...e.....TS... ...Z....OUTSN. ......rq...... .......rq.MM..
    ...d.....SR... ...Y....NTSRM. .....rq....... ......rq.L..M.
    ...d.....qo... ...Y.....NML.. ..WFrq........ ..ON.rq.......
    ...d....rpo... ...Y....OML... .UTrq......... .ONNrq........
    ...d....qo.... ...Y....NL.... WFrqe......... TTTrq.........
    ...d...qo..... ...Y...NML.... .rqSd......... ..rqSM........
    ...d.qpo...... ...Y.NML.M.... .qeS.......... .rqSML........
    ...ppo........ ..NNML........ ..d........... ...SL.........
""")


def _filled(liquid: Canvas) -> Canvas:
    return Canvas(14, 14).stamp(BUCKET).stamp(liquid, 0, 4)


ICONS: dict[str, Canvas] = {
    "gold_pick": PICK.recolored(STEEL, GOLD).recolored("rqo", "pon"),
    "rune_pick": RUNE_PICK,
    "hammer": HAMMER,
    "bucket": BUCKET,
    "water_bucket": _filled(BRIMFUL),
    "lava_bucket": _filled(BRIMFUL.recolored("BCDEW", "TMNOP")),
    "grappling_hook": HOOK,
    "copper_sword": SWORD.recolored("ONMLT", "rqpoY").recolored(STEEL, COPPER),
    "iron_sword": BROADSWORD.recolored(STEEL, IRON),
    "frost_blade": FROST_BLADE,
    "rune_sword": RUNE_SWORD,
    "bow": BOW,
    "gold_bow": GOLD_BOW,
    "arrow": ARROW,
    "fire_arrow": FIRE_ARROW,
    "bomb": BOMB,
    "crystal_wand": WAND,
}
