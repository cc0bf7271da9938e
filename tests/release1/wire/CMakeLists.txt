qek_tests(protocol1 qek::schemas)
qek_expose_folder(protocol1_tests)
