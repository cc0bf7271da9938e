qek_tests(bots qek::bots qek::solver qek::maps)
