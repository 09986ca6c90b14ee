import sys

from truth_git.action.job import main

if __name__ == "__main__":
    sys.exit(main())
