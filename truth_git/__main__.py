from truth_git.entry import main

main()
