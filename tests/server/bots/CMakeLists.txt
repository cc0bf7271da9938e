qek_tests(bots qek::bots qek::maps)
