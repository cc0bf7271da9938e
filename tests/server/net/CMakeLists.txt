qek_tests(net qek::net_protocol)
