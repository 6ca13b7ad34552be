"""What is printed on the cards: the court figures, the pips, and the places of the pips.

The letters are pigments. In a figure, "#" is the robe and "+" is the robe's facing, and both take
their pigments from the card's suit.
"""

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
"""The figures, by their width in pixels and then by rank."""

LINE_FIGURES = {
    "J": (" __,/", "/___\\", "(o o)", " \\-/ ", "/_:_\\"),
    "Q": (" \\^/ ", "((_))", "(o.o)", "))-((", "/_V_\\"),
    "K": ("\\/^\\/", "|___|", "(o o)", " \\W/ ", "/_|_\\"),
}
"""The figures in characters, for a look without pictures."""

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
"""The pips for terminals that spell a suit with a letter."""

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
"""How far down each rank's pips are, in twelfths: the side columns, then the middle column."""
_HALFWAY_DOWN = 6
CROWDED = {
    "7": ("#   #", "# # #", "#   #"),
    "8": ("# # #", "# #", "# # #"),
    "9": ("# # #", "# # #", "# # #"),
    "T": ("# # #", "## ##", "# # #"),
}
"""The pips of the ranks that cannot keep to their layouts on a card with three rows for pips."""

_ROBES = {"S": ("b", "r"), "H": ("r", "b"), "D": ("r", "k"), "C": ("k", "r")}
"""The pigments of each suit's robe and facing."""


def figure(card: str, width: int) -> Pixels:
    """Returns a court card's figure of that width, dressed for its suit."""
    robe, facing = _ROBES[card[1]]
    return [row.replace("#", robe).replace("+", facing) for row in FIGURES[width][card[0]]]


def pip_places(rank: str, across: int, down: int) -> list[tuple[int, int]]:
    """Returns each pip's offset from the middle, given the offsets of the outermost pips."""
    sides, middle = LAYOUTS[rank]
    places = [(x, y) for x in (-across, across) for y in sides] + [(0, y) for y in middle]
    return [(x, round((y - _HALFWAY_DOWN) * down / _HALFWAY_DOWN)) for x, y in places]
