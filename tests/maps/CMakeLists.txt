qek_tests(maps qek::maps)
