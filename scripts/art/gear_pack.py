"""Icons of what is used up or put down: supplies, and furniture at the size of a slot."""

from canvas import Canvas, grids

LIFE_FRUIT, BIG_TONIC, HOME_STONE, TIME_SHARD, SATCHEL = grids("""
    .......q.jkj.. .....OPON..... ....eeeddc.... .............. ....qrrqqp....
    ....ji.pjiih.. .....NOMM..... ..eeWeddddcb.. .............. ...qo....on...
    .....hop.hh... ....WFEEED.... .eWeddXXdccbb. ......P....O.. ..qo......on..
    ..TUUTo.TTTS.. .....FDDC..... .eeddXWZXccbb. ..O...PO...... ..p........n..
    .TUWWUTSTTTSS. ...FFEDDDDC... eeddXWZZZXcbba .....OPN...... .rssrrrrrrqqp.
    .TUWUTTTTTTSS. .FFWUUUUUUTDC. eddXWZZZZYXbba ....OPWON..... rsrrqqqqqqqppo
    .TUUTTUOTTSSR. FWUUTTPPTTTSSC ddXZZZZZYYYXba ..PPPWWWPON... rrqqqqONqqppoo
    .TTTTUOPOTSSR. FWUTTTPPTTSSSC ddcXZZZYYYXbba ...ONOWONMM... oqqqqOPnMpppon
    .STTTTTOTSSSR. FWTTPPPPPPSSRC dccXZZAAYYXbaa .....NOM...... qnnnnNnnMnnnmo
    ..STTTTTSSSR.. ETTTPPPPttSSRC .ccXZYAAYYXba. ......OM...P.. qqppppMMpppoon
    ...SSTSSSUR... ETTTTTPtTSSRRC .bcbXXXXXXbaa. ...P..N....... qpspppnnpposon
    ....SSSSRR.... .DSTTTttSSRRC. ..bbbbbbaaaa.. .............. pppspsppsosonn
    ......RR...... ..ONSSSSRRML.. ....aaaaaa.... .............. .oooooonnnnnn.
    .............. .OPOONNNMMMLL. .............. .............. ..............
""")

DOOR, BED, WORKBENCH = grids("""
    ....rrrrqq.... .............. ..............
    ...rqpqqpqo... .............. ..edc.........
    ..rqpFDnDCpo.. sr............ ..dcbrrqq.....
    ..rqpDCnCBpo.. rp............ ..cba.....Wec.
    ..rqpnnnnnpo.. rp............ ssssrrrrrrrrrq
    ..dcbDCnCBpo.. rpWWF.......sr rqqqpqqqqpqqpo
    ..rqprrrrqpo.. rpWFeWUUUUUTrp nnnnnnnnnnnnnn
    ..rqpqqpqOPo.. rpFeeWTTOTTSrp .rpn......rpn.
    ..rqpqqpqMNo.. rpeedFTOTOTSrp .rpn......rpn.
    ..rqpqqpqqpo.. rpqqqeSSSSSRqo .rpqrrrrrqqpn.
    ..dcbcqpqqpo.. qoooonnnnnnnqo .qpnoooooonon.
    ..rqpqqpqqpo.. qo..........qo .qon......qon.
    ..qqpqppqpoo.. pn..........pn .pon......pon.
    ..poooooonnn.. .............. ..............
""")

FURNACE, TABLE, BOOKSHELF, ANVIL = grids("""
    ....edddcb.... .............. ssrrrrrrrrrrqq ..............
    .....dcba..... .............. qpppppppppppon ..............
    .....cbca..... .............. rmTmmmjmmmmOmo ..............
    ...eeddddcb... .sssrrTUUTrrq. rmTCOmivCmNmmo WWWWeeeeeeeedd
    ..edcadcacbb.. srrqqqSOOSqqpo rmSBNmhVBNmmmo .cddeddddddccb
    .edadeeddcaba. onnnnnSTTRnnnm rmSBMmhVBMmmmo ...bcccccccbba
    .dcdemmmmcbba. .rpoooRSSRopn. rrrrrrrrrqqqqo .....abbbbaa..
    .daemmMmmmcaa. .rp....R...pn. rmmmvmmmmmCmmo ......cbba....
    edcdmMNMmMbbba .rp........pn. rmjOvTmmWmCTmo ......dcba....
    dacdMNONMNbaba .qo........on. rmiNVSmDCBBSmo .....ddcbba...
    cbcdNOPPONbbba .qo........on. rmhMVSmCBBBSmo ...eeddccbbb..
    eddeLNOONLdccb .qo........on. rrrrrrrrrqqqqo ...cbba..aaa..
    cbabbbabbbabaa .pn........nn. qpppppppppppon ..............
    .............. .............. pn..........nn ..............
""")

ICONS: dict[str, Canvas] = {
    "life_fruit": LIFE_FRUIT,
    "big_tonic": BIG_TONIC,
    "home_stone": HOME_STONE,
    "time_shard": TIME_SHARD,
    "satchel": SATCHEL,
    "door": DOOR,
    "bed": BED,
    "workbench": WORKBENCH,
    "furnace": FURNACE,
    "table": TABLE,
    "bookshelf": BOOKSHELF,
    "anvil": ANVIL,
}
