"""What is printed on the cards. In a figure, "#" is the robe and "+" its facing."""

from app.ui.art.pixels import Pixels, sheet

_SMALL = sheet(
    "JQK",
    """
    ..##y  .y.y.  y.y.y
    #####  kyyyk  yyyyy
    yksky  kbsbk  sksks
    ysssy  ksrsk  eesee
    .#+#.  k#s#k  #eee#
    ##+##  ##+##  ##e##
    """,
)
_MEDIUM = sheet(
    "JQK",
    """
    .....yy  ...y...  .y.y.y.
    ..###y.  .y.y.y.  .yyyyy.
    .#####.  .yy#yy.  .y#y#y.
    .ysssy.  .sssss.  .sssss.
    .yksky.  ksksksk  .sksks.
    .ysssy.  ksssssk  .sssss.
    ..sss..  kksrskk  .eeeee.
    ##+++##  kk###kk  ##eee##
    ###+###  ##y#y##  #y#e#y#
    ###+###  ###y###  #y###y#
    """,
)
_LARGE = sheet(
    "JQK",
    """
    ........yy.  .....y.....  .y...y...y.
    ....###yy..  ..y.yyy.y..  .yy.yyy.yy.
    ..#####y#..  ..yyy#yyy..  .yyyyyyyyy.
    .#########.  ..yyyyyyy..  .y#yy+yy#y.
    .+++++++++.  .kkkssskkk.  .yyyyyyyyy.
    .yysssssyy.  .kkssssskk.  .essssssse.
    .ysksssksy.  .ksbsssbsk.  .eskssskse.
    .ysssssssy.  .ksssssssk.  .essssssse.
    .yysssssyy.  .ksssssssk.  .eseeeeese.
    .yystttsyy.  kkksrrrskkk  .eeessseee.
    ....sss....  kkkkssskkkk  ..eeeeeee..
    ..##yyy##..  kk##sss##kk  .##eeeee##.
    .###+y+###.  .##ysssy##.  ##y#eee#y##
    ##y#+++#y##  ###+yyy+###  ##y++e++y##
    ##y#+y+#y##  #y##+y+##y#  ##y+++++y##
    ##y#+++#y##  #y##+++##y#  ##y++y++y##
    ##y#+y+#y##  ##y##+##y##  ##y+++++y##
    yyyyyyyyyyy  ###y###y###  yyyyyyyyyyy
    """,
)
FIGURES = {5: _SMALL, 7: _MEDIUM, 11: _LARGE}
"""By width."""

LINE_FIGURES = {
    "J": (" __,/", "/___\\", "(o o)", " \\-/ ", "/_:_\\"),
    "Q": (" \\^/ ", "((_))", "(o.o)", "))-((", "/_V_\\"),
    "K": ("\\/^\\/", "|___|", "(o o)", " \\W/ ", "/_|_\\"),
}

PIPS = sheet(
    "SHDC",
    """
    ..#..  .....  .....  .###.
    .###.  ##.##  ..#..  .###.
    #####  #####  .###.  ##.##
    #####  #####  #####  #####
    ..#..  .###.  .###.  ..#..
    .###.  ..#..  ..#..  .###.
    """,
)
ACES = sheet(
    "SHDC",
    """
    ...#...  .......  ...#...  .......
    ..###..  .##.##.  ..###..  ..###..
    .#####.  #######  .#####.  ..###..
    #######  #######  #######  ##.#.##
    #######  #######  #######  #######
    ##.#.##  .#####.  .#####.  ##.#.##
    ...#...  ..###..  ..###..  ...#...
    ..###..  ...#...  ...#...  ..###..
    """,
)
LINE_PIPS = dict(zip("SHDC", "^vo&", strict=True))
"""For terminals that spell a suit with a letter."""

LAYOUTS = {
    "A": ((), (6,)),
    "2": ((), (0, 12)),
    "3": ((), (0, 6, 12)),
    "4": ((0, 12), ()),
    "5": ((0, 12), (6,)),
    "6": ((0, 6, 12), ()),
    "7": ((0, 6, 12), (3,)),
    "8": ((0, 6, 12), (3, 9)),
    "9": ((0, 4, 8, 12), (6,)),
    "T": ((0, 4, 8, 12), (2, 10)),
}
"""How far down, in twelfths, the pips of the side columns are, and those of the middle."""
CROWDED = {
    "7": ("#   #", "# # #", "#   #"),
    "8": ("# # #", "# #", "# # #"),
    "9": ("# # #", "# # #", "# # #"),
    "T": ("# # #", "## ##", "# # #"),
}
"""The ranks whose pips cannot keep those places on three rows."""

_ROBES = {"S": ("b", "r"), "H": ("r", "b"), "D": ("r", "k"), "C": ("k", "r")}


def figure(card: str, width: int) -> Pixels:
    robe, facing = _ROBES[card[1]]
    return [row.replace("#", robe).replace("+", facing) for row in FIGURES[width][card[0]]]


def pip_places(rank: str, across: int, down: int) -> list[tuple[int, int]]:
    """From the card's middle, when the outermost pips are that far across and down."""
    sides, middle = LAYOUTS[rank]
    places = [(x, y) for x in (-across, across) for y in sides] + [(0, y) for y in middle]
    return [(x, round((y - 6) * down / 6)) for x, y in places]
