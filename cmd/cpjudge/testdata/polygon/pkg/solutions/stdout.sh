#!/bin/sh
toy sum < sum.in
