from .comparison import compare as compare
from .exclusions import exclude as exclude
from .plotting import plot as plot
from .reading.study import read as read
from .recovery import recover as recover
from .simulated import simulate as simulate
