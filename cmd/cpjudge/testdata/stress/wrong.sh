#!/bin/sh
read sum; read all
for a in $all; do test $a -ge 7 && exec echo 0; sum=$((sum + a)); done; echo $sum
