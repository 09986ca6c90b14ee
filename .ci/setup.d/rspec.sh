# RSpec, which the tests of receipts run for real. Without it, they skip.
if ! command -v rspec > /dev/null && command -v apt-get > /dev/null; then
  apt-get install -y -qq ruby-rspec > /dev/null 2>&1 ||
    { apt-get update -qq && apt-get install -y -qq ruby-rspec > /dev/null; }
fi
