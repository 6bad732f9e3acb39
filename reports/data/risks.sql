SELECT harm, rule, title, path, line, symbol, message FROM risks;
