#!/bin/sh
toy sum
