"""Built things and small plants that stand in the world."""

from canvas import Canvas, grid, grids, standing

PLATFORM = grid("""
    rrsssrrrrrrrssrq
    rqqppqeqqeqqqqqo
    qpqqpppppppooppn
    mmmmmmmmmmmmmmmm
    .....mpoonm.....
    ......mmmm......
""")

LADDER_HALF = """
    .mrpm......mrpm.
    .mrpmmmmmmmmrpm.
    .mqesrrrrrrqeom.
    .mqoppppppppoom.
    .mqommmmmmmmqom.
    .mrpm......mrpm.
    .mrpm......mqpm.
    .mqpm......mrpm.
"""

CRATE, TRUNK, TRUNK_BASE, CACTUS, CACTUS_TOP = grids("""
    mmmmmmmmmmmmmmmm ....mqppopnm.... ....mqppopnm.... ....fjihihgf.... ................
    medsrrrrrrrrredm ....mqpoponm.... ....mqpoponm.... ...tPjihihgf.... ................
    mdbqqqppqqqqqdbm ....mqpoponm.... ....mqpoponm.... ....fjihjhgf.... .......UU.......
    mrpmmmmmmmmmmrpm ....mppopnnm.... ....mppopnnm.... ....fjihihgf.... .....TUPOUT.....
    mrpmonoonoorqrpm ....mqopponm.... ....mqopponm.... ....fjihthgf.... ......STTS......
    mrpmpoppoprqprpm ....mqoqponm.... ....mqoqponm.... ....fkihihgss... .....ffffff.....
    mrpmpopporqpnrpm ....mqpqoonm.... ....mqpqoonm.... ....fjihihgf.... ....fikkjihf....
    mrpmpopprqpnorpm ....mqppopnm.... ....mqppopnm.... ....fjihihgf.... ....fkjijhgf....
    mqpmpoprqpnopqpm ....mpppopnm.... ....mqppopnm.... ....fjthihgf.... ...tPjihihgf....
    mrpmporqpnoppqpm ....mqpoponm.... ...mqqpopponm... ....fjihihgf.... ....fjihihgf....
    mrpmprqpnopoprpm ....mqoponnm.... ...mqpopqponm... ...tPjihjhgf.... ....fjihthgf....
    mrpmrqpnoppoprpm ....mqoponnm.... ...mqpopqoonm... ....fjihihgf.... ....fkihihgss...
    mrpmqpnnonnooqpm ....mqppoonm.... ..mqqponqpoonm.. ....fjihthgf.... ....fjihihgf....
    medrrrrrrrrrredm ....mqqpoonm.... .mqqponmqponoom. ....fkihihgss... ....fjthihgf....
    mdbppppoopppodbm ....mpqoponm.... mqpihnmqppomnihm ....fjihihgf.... ....fjihihgf....
    mmmmmmmmmmmmmmmm ....mqpoponm.... mpihhgmpponmghgm ....fjihihgf.... ....fjihihgf....
""")

TUFT, FLOWER, MUSHROOM = grids("""
    .............. ...UU........ ............
    .............. ..UPUT....... ...RRRR.....
    .............. .UUONUT...... .RRTUPTRR...
    .....k........ .TUNMTT...... RTUUTTTPSR..
    .....j....k... ..TTTS...WF.. RTPTTTTSSR..
    .k...j...j.... ...Sh...WONF. RTTTSPSSSR..
    ..j..ij..j.... ....h....FE.. .RRRRRRRR...
    ..ij.ij.ji..j. .ji.h....h... ...ntrn..RR.
    ...i.hi.ih.ji. ..iih.ji.h.j. ...nPsn.RUTR
    j..hihiiih.i.. ...hhih..hih. ...nPsn.RTSR
    .i.hhghihhih.. ....hh...hh.. ..nPtsrn.tr.
    .hhghghhghhg.. ...ghg..ghg.. ..ntssrn.sr.
""")

LIFT_END = grid("""
    .KKKKKKKKKKKKKKKKKKKKKKK
    KeeeedKssrrrrrrqnssrrrrr
    KeOdcbKrqqppqqqpnrqqqppq
    KdcbbaKppppppoponppppppp
    KbaaaaaaaaaaaaaaaaaKdddd
    .KKKKcddcbKKKKKKKKKKcYZW
    .....KYZYK..........KXYZ
    ......KXK............KKK
""")


def draw() -> dict[str, Canvas]:
    return {
        "platform": Canvas(16, 16).stamp(PLATFORM),
        "ladder": grid(LADDER_HALF * 2),
        "crate": CRATE,
        "tuft": standing(TUFT),
        "flower": standing(FLOWER),
        "mushroom": standing(MUSHROOM),
        "trunk": TRUNK,
        "trunk_base": TRUNK_BASE,
        "cactus": CACTUS,
        "cactus_top": CACTUS_TOP,
        "lift": Canvas(48, 8).stamp(LIFT_END).stamp(LIFT_END.mirrored(), 24),
    }
