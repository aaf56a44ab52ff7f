main = print 3
