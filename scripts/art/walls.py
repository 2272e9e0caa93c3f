"""Back walls. Each is dim, flat, and runs across the grain of its rock, so that it reads as air."""

from canvas import Canvas, grids
from palette import mix, tones

# 'b' is the wall's colour, 'a' a little darker and 'c' a little lighter.
ROOTED, FISSURED, CHISELLED, FROSTED = grids("""
    bbabbbbbbbcbabbb bbbacbbbbbbbacbb bcbbbabbbbbcbbab bbcbbbbabbbbcbba
    bbabbcbbbbbbabbb bbbacbbbbbbbacbb bbcbbbabbbbbcbba bbcbbbbabbbbcbba
    bbbabbbbbbbabbbb bbbacbbbcbbbbacb abbcbbbbbbbbbcbb bbcbbbbabbbbbbba
    bbbabbbbbbbabbcb bbacbbbbcbbbbacb babbbbbbcbbbbbbb bbcbbbbbbbbbbbba
    bbbaabbbbbabbbbb bbacbbbbbbbbbacb bbabbbbbbcbbabbb bbbbabbbbcbbbbba
    bbbababbbbabbbbb bbacbbbbbbbbbacb bbbbbcbbbbcbbabb bbbbabbbbcbbbbbb
    cbabbbabbbabbbbb bbacbbbabbbbacbb bbbbbbcbbbbbbbab bbbbabbbbcbabbbb
    bbabbbbbbbbabbbb bbbabbbacbbbacbb cbbabbbcbbbbbbbb cbbbabbbbcbabbbb
    bbabbbbcbbbabbbb bbbbbbbacbbbabbb bcbbabbbbbabbbbb cbbbabbbbcbabbbb
    babbbbbbbbbaabbb bcbbbbbacbbbbbbb bbbbbabbbbbabcbb cbbbbbcbbbbabbbb
    babbbbbbbbabbabb bcbbbbbbacbbbbbb bbbbbbbbbbbbabcb cbbbbbcbbbbabbab
    babbcbbbbabbbabb bbbbbbbbacbbbbcb babbcbbbabbbbbbc bbbbbbcbbbbbbbab
    babbbbbbbbbbbabb bbbbabbbacbbbbcb bbabbcbbbabbbbbb bbabbbcbbbbbbbab
    bbabbbbbbbbbbabb bbbbacbbabbbbbbb bbbabbcbbbabbbbb bbabbbbbbbbbcbbb
    bbabbbbabbbbabbb bbbbacbbbbbbbabb bbbbbbbcbbbbbbbb bbabbbbbbbbbcbbb
    bbabbbbbbbbbabbb bbbacbbbbbbbacbb cbbbabbbbbbbbabb bbbbbbbabbbbcbbb
""")

DRAPED, THREADED, PANELLED, ROPY, BOARDED = grids("""
    babbcbbabbbcbabb bbbcbbbbbbbcbbbb aaaaaaaaaaaaaaaa bbbbbaaabbbbbbbb acbbbbbbacbbbbbb
    babbcbbabbbcbabb bbbcbbaabbbbcbbb abbbbbbbabbbbbbb bbbaacccaabbbbbb acbbabbbacbbbbbb
    babbbbbabbbbbabb bbcbcbbbbbbbcbbb abbbbbbacabbbbbb aaaccbbbccaabbba acbbabbbacbbbabb
    bbabbbabbbbbbabb ccbbbccbbbbcbccc abbbbbacbcabbbbb cccbbbbbbbccaaac acbbabbbacbbbabb
    bbbaaabbcbbbbabb bbbbbbbcbccbbbbb abbbbacbbbcabbbb bbbbbbbbbbbbcccb acbbbbbbacbabbbb
    bbbbabbbcbbbabbb bbabbbbbcbbbbabb abbbacbbbbbcabbb bbbbbbbbbbbbbbbb acbbbbbbacbbbbbb
    bcbbabbbbbbababb bbaabbbbcbbbbaab abbacbbbabbbcabb baabbbbbbbbbbbbb acbbbbabacbbbbbb
    bcbbabbbbaabbbab bbbbbbbcbbbbbbbb abacbbbacabbbcab accaabbbbbbbbaaa acbbbbabacbbbbbb
    bcbbabbbbabbcbab bbbbbbcbcbbbbbbb abbabbbbabbbbabb cbbccaabbbbaaccc acbbbbabacbbabbb
    bbbbabbbbabbcbab cbbbccbbbccbbbcc abbbabbbbbbbabbb bbbbbccaaaaccbbb acbbbbbbacbbabbb
    bbbabbcbbabbbbab bcccbbbbbbbcccbb abbbbabbbbbabbbb bbbbbbbccccbbbbb acbbbbbbacbbabbb
    aaabbbcbbabbbbba bbcbbbbaabbbcbbb abbbbbabbbabbbbb bbbbbbbbbbbbbbbb acbabbbbacbbabbb
    babbbbbbbabbbbbb bbcbbbbbabbbcbbb abbbbbbababbbbbb bbaaabbbbbbbbbbb acbabbbbacbbbbbb
    babbbbbbabaabbbb bbcbbbbbbbbcbbbb abbbbbbbabbbbbbb bbbccabbbbbaaabb acbabbbbacbbbbab
    babbbbbabbbbabbb bbbcbabbbbbcbbab abbbbbbbbbbbbbbb bbbbbbbbbbbcccbb acbbbbbbacbbbbab
    babbcbbabbbbbabb bbbcbbbbbbbcbbbb abbbbbbbbbbbbbbb bbbbbbbbbbbbbbbb acbbbbbbacbbbbbb
""")


def _wall(pattern: Canvas, code: str) -> Canvas:
    (body,) = tones(code)
    return pattern.recolored("abc", [mix(body, "K", 0.2), body, mix(body, "W", 0.03)])


def draw() -> dict[str, Canvas]:
    return {
        "wall_soil": _wall(ROOTED, "462d28"),
        "wall_stone": _wall(FISSURED, "3b3f52"),
        "wall_sandstone": _wall(CHISELLED, "664530"),
        "wall_ice": _wall(FROSTED, "33567f"),
        "wall_limestone": _wall(DRAPED, "284e54"),
        "wall_fungus": _wall(THREADED, "25214c"),
        "wall_ruin": _wall(PANELLED, "57402c"),
        "wall_basalt": _wall(ROPY, "2e141a"),
        "wall_planks": _wall(BOARDED, "593b2a"),
    }
