# bubblewrap, for the tests of `run --isolated` and `run --prove`. Without it, they skip.
if ! command -v bwrap > /dev/null && command -v apt-get > /dev/null; then
  apt-get install -y -qq bubblewrap > /dev/null 2>&1 ||
    { apt-get update -qq && apt-get install -y -qq bubblewrap > /dev/null; }
fi
