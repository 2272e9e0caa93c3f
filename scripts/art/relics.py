"""What the builders of the ruins left behind."""

from canvas import Canvas, grid, grids, standing, strip
from cave import FLAMES
from palette import translucent

POT, URN, ICE_POT = grids("""
    ................ ....55555555.... ................
    ................ ...5PO99888N5... .......AA.......
    ....mmmmmmmm.... ....55877655.... ......AWEA......
    ...myxxxxMLLm... .555.598765.555. ....AAFFEDAA....
    ....mmnnnnmm.... 5ON5598877655NM5 ...AWWFFFEEDA...
    ....mxxMLLom.... 5O.5999887765.M5 ....AABBBBAA....
    ..mmxyxMMLLomm.. 5N59P988877665M5 ...AEFEDDCCBA...
    .mxyyxMMMLLLoom. .55YZYXYYXYXX55. ..AEWFDDDDCCBA..
    .mtsnttntsnsrnm. ..5XOXXOXXNXX5.. .AEWFDDWDDCCCBA.
    .mntsnnsnnsnnqm. ..599888777665.. .AEFDDWFWDCCCBA.
    .mxxMMMMLLLLoom. ..598888777665.. .ADEDDDWDCCCBBA.
    .mMxMMMLLLLooom. ...5988777665... .ADDDDDDCCCEBBA.
    ..mMMLLLLLoonm.. ....58877665.... ..ACDDCCCCEBBA..
    ...mLLLLooonm... .....557655..... ...ACCCCBBBBA...
    ....mmooonmm.... ....5O988765.... ....AABBBBAA....
    ....mmmmmmmm.... ...5555555555... ....AAAAAAAA....
""")

CHAIN, CHAIN_LANTERN, COBWEB = grids("""
    ......adca...... ......adca...... eeeedeeeedeeeede
    .....ad..ba..... .....ad..ba..... ee...d....d...d.
    .....ad..ba..... .....adedba..... e.e..d....d...d.
    .....acedba..... ......aecK...... e..edd....d..d..
    ......aeca...... .....KKdcKK..... e..de.e..d...d..
    ......aeca...... ....KdecbbaK.... dddd.e.eed...d..
    ......adba...... ...KdccbbbaaK... e..e..e.d.ee.d..
    .....addcba..... ....KNOOONMK.... e...e..e....ed..
    ......adca...... ....KOPPPONK.... e...e.dde...d.ee
    .....ad..ba..... ....KOPWWPNK.... ddddedd..e..d...
    .....ad..ba..... ....KOPWPPNK.... e....e....ed....
    .....acedba..... ....KNOPPOMK.... e....e...dde....
    ......aeca...... ....KMNNNMMK.... e.....edd...e...
    ......aeca...... ...KdccbbbaaK... dddddde......d..
    ......adba...... ....KKKbaKKK.... e......e........
    .....addcba..... .......KK....... d......d........
""")

PILLAR_TOP, PILLAR, PILLAR_BASE, SPIKES = grids("""
    5555555555555555 ..598798787665.. ..598798787665.. ................
    5999999888887765 ..598798787665.. ..598798787665.. ................
    5877777777766665 ..598798787665.. ..598798787665.. ................
    5555555555555555 ..598798787665.. ..598798787665.. ................
    5998599888759875 ..598798777665.. ..598788787665.. ................
    5958598XY7758565 ..598788787665.. ..598798787665.. ................
    5887587XX7657665 ..588798787665.. ..598798787665.. ..W....W.....W..
    .55598877766555. ..598798787665.. ..598798787665.. ..W....W.....W..
    ..566666666555.. ..598798787665.. ..587777776665.. .KWK..KWK...KWK.
    ..599998887765.. ..598798787665.. .59999988887765. .KebK.KebK..KeK.
    ..577677676665.. ..598798786665.. .58887777766665. .KebK.KebK.KWdbK
    ..598798787665.. ..598798787665.. ..555555555555.. KWdbKKWdbK.KedbK
    ..598798787665.. ..598798787665.. 5999999888887765 KedbKKedbaKKecaK
    ..598798787665.. ..597798787665.. 5987877787776765 KecbaKecbaKecbaK
    ..598798787665.. ..598798787665.. 5877777776666665 KSdccSddccSdcbSK
    ..598798787665.. ..598798787665.. 5555555555555555 KaaaaaaaaaaaaaaK
""")

BONES = grid("""
    ..nnnnn.........
    .nPPPttn........
    nPPPtttsn.....n.
    nPKKtKKsn..nnnPn
    nPKKtKKrn.nPPPtn
    .nttKtsnnnPtnnn.
    ntnPsPsntPtnPPtn
    nsnsnsnrsnnssnsn
""")

BOWL = grid("""
    .5LMNONMNONNML5.
    5PO99988888777N5
    .59887X87X77665.
    ..558877766655..
    ....55576555....
    .....598765.....
    ....59877665....
    ...5555555555...
""")

BANNER = grid("""
    ...5........5...
    5N555555555555N5
    O99888888777777N
    5N5RRRRRRRRRR5M5
    ..RTTSSTSSSSRR..
    ..RNOONNNNNMMR..
    ..RTSSSTSSSSRR..
    ..RTSSSTSSSSRR..
    ..RTSSSONSSSRR..
    ..RTOSSONSSNRR..
    ..RTSOSSSSNSRR..
    ..RTSSOPONSSRR..
    ..RTSOPOONMSRR..
    ..ROSOOXYNMSMR..
    ..ROSOOXXNMSMR..
    ..RTSNONNMMSRR..
    ..RTSSNMMMSSRR..
    ..RTSNSSSSMSRR..
    ..RTNSSNMSSMRR..
    ..RTSSSNMSSSRR..
    ..RTSSSTSSSSRR..
    ..RTSSSTSSRSRR..
    ..RTSSSNMSRSRR..
    ..RTSSNRRMSSRR..
    ..RTSNR..RMSRR..
    ..RTNR....RMRR..
    ..RTNR....RMRR..
    ..RNR......RMR..
    ..RNR.......RR..
    ..RR............
    ..R.............
    ................
""")

STATUE = grid("""
    ....5......5....
    ...595....585...
    ...5985..5865...
    ...5978558765...
    ...5999888765...
    ..559988877655..
    ..595ZY87ZY565..
    ..585598765565..
    ..575898776565..
    ..595589765565..
    ..587555555665..
    .55987O88N76655.
    5998598ON7658765
    5987598ed7657765
    5987588db7657665
    5875559db6555665
    58999858b5887765
    .58877998766655.
    ..555ONONNM555..
    ...5985ec5765...
    ...5985ec5765...
    ...5975ec5665...
    ...5985ec5765...
    ..59875db57665..
    ..59875db57665..
    ..598775577665..
    .55555555555555.
    5999999888887765
    .58777777776665.
    .587X7X77X7X665.
    5999888888877765
    5555555555555555
""")


def _brazier(frame: int) -> Canvas:
    out = Canvas(16, 16)
    # Three flames out of step read as one broad fire.
    for step, left, top in ((1, 1, 2), (2, 7, 2), (0, 4, 0)):
        out.stamp(FLAMES[(frame + step) % len(FLAMES)], left, top)
    return out.stamp(BOWL, 0, 8)


def draw() -> dict[str, Canvas]:
    return {
        "pot": POT,
        "urn": URN,
        "ice_pot": ICE_POT,
        "chain": CHAIN,
        "chain_lantern": CHAIN_LANTERN,
        "cobweb": COBWEB.recolored("de", [translucent("e", 130), translucent("F", 190)]),
        "pillar_top": PILLAR_TOP,
        "pillar": PILLAR,
        "pillar_base": PILLAR_BASE,
        "spikes": SPIKES,
        "bones": standing(BONES),
        "banner": BANNER,
        "statue": STATUE,
        "brazier": strip([_brazier(frame) for frame in range(4)]),
    }
