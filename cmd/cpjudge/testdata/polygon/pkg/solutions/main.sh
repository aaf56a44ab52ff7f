#!/bin/sh
toy sum < sum.in > sum.out
