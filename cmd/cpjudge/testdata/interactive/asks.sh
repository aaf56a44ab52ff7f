#!/bin/sh
echo ready; read reply
test "$reply" = yes && exit 42
echo "heard $reply" > "$3judgemessage.txt"; exit 43
