import sys

from mbmf.cli.main import main

sys.exit(main())
