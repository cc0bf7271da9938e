qek_tests(maps qek::maps qek::bots)
