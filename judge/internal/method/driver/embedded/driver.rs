//! Reads the calls of a case and writes their results. Package method describes both.
//!
//! This is a module of the solution's crate, and a generated one makes the calls.
//! It keeps to Rust 1.63, which Debian 12 has.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Debug;
use std::io::{self, Read, Write};
use std::rc::{Rc, Weak};

/// An argument, or a field of a node.
pub trait Readable {
    fn read(driver: &mut Driver) -> Self;
}

/// A result, or a field of a node.
pub trait Writable {
    fn write(&self, driver: &mut Driver);
}

/// A node that is linked by `Rc<RefCell<_>>`.
pub trait Shared: 'static {
    const KIND: usize;
    fn blank() -> Self;
    fn read_fields(&mut self, driver: &mut Driver);
    fn write_fields(&self, driver: &mut Driver);
}

/// A node that owns the next, by `Box`. It has no identity, and is always written as a new one.
pub trait Boxed: Sized {
    const KIND: usize;
    fn with_val(val: i64) -> Self;
    fn fields(&self) -> (i64, Option<&Self>);
    fn next_mut(&mut self) -> &mut Option<Box<Self>>;
}

/// The nodes of one kind.
#[derive(Default)]
struct Table {
    /// Shared nodes by number. These keep a new node from getting the address of a dropped one.
    nodes: Vec<Weak<dyn Any>>,
    /// For each address, the node's number and the last call that has reached it.
    known: HashMap<*const (), (usize, usize)>,
    /// The value and the link of each boxed node in the input.
    rows: Vec<(i64, Option<usize>)>,
    boxes_written: usize,
}

/// A shared node of any kind.
trait Row {
    fn write_row(self: Rc<Self>, driver: &mut Driver);
}

/// Takes each case through its calls.
#[derive(Default)]
pub struct Driver {
    /// The part of stdin that is being parsed. The judge has written it, so commas need no checking.
    buffer: Vec<u8>,
    at: usize,
    word: Vec<u8>,

    tables: Vec<Table>,
    /// The nodes of the input that nothing else owns yet.
    held: Vec<Rc<dyn Any>>,
    call: usize,
    observed: i32,

    /// The results are gathered, since the solution may print between two calls.
    text: Vec<u8>,
    boxed_rows: Vec<u8>,
    unwritten: Vec<Rc<dyn Row>>,
}

pub fn fail(reason: &str) -> ! {
    eprintln!("cpjudge: {reason}");
    std::process::exit(1)
}

impl Driver {
    /// Begins afresh, and reports whether there is another case.
    pub fn next_case(&mut self, kinds: usize) -> bool {
        let (buffer, text) = (std::mem::take(&mut self.buffer), b"\x1ecpjudge-result [".to_vec());
        let fresh = Self { buffer, at: self.at, text, ..Self::default() };
        std::mem::forget(std::mem::replace(self, fresh)); // dropping a deep tree would recurse
        self.tables.resize_with(kinds, Table::default);
        self.enter().is_some()
    }

    pub fn read_shared_table<N: Shared>(&mut self) {
        let mut number = 0;
        self.read_list(|driver| {
            driver.enter();
            driver.node::<N>(number).borrow_mut().read_fields(driver);
            driver.get();
            number += 1;
        });
    }

    pub fn read_boxed_table<N: Boxed>(&mut self) {
        self.read_list(|driver| {
            driver.enter();
            let row = (driver.read(), driver.read());
            driver.tables[N::KIND].rows.push(row);
            driver.get();
        });
    }

    /// Reads up to the arguments, and returns the function's index.
    pub fn next_call(&mut self) -> Option<usize> {
        self.enter()?;
        let function = self.read();
        self.observed = self.read();
        self.call += 1;
        Some(function)
    }

    pub fn read<T: Readable>(&mut self) -> T {
        self.more();
        T::read(self)
    }

    /// Lets go of the nodes that the arguments own, so that `Rc::try_unwrap` works as on the site.
    pub fn hand_over(&mut self) {
        self.held.retain(|node| Rc::strong_count(node) == 1);
    }

    /// Gives an argument away. What a method does to its own copy must not count as done to the argument.
    pub fn pass<T: Clone + Default>(&self, index: i32, argument: &mut T) -> T {
        if index == self.observed {
            argument.clone()
        } else {
            std::mem::take(argument)
        }
    }

    /// Writes a call's item. It loops over the nodes, as a list may be long.
    pub fn write_item(&mut self, result: &dyn Writable, arguments: &[&dyn Writable]) {
        self.open();
        self.write(result);
        self.write(arguments.get(self.observed as usize).unwrap_or(&(&() as &dyn Writable)));
        self.open();
        self.text.append(&mut self.boxed_rows);
        while let Some(node) = self.unwritten.pop() {
            node.write_row(self);
        }
        self.text.extend(b"]]");
    }

    pub fn write<T: Writable + ?Sized>(&mut self, value: &T) {
        self.separate();
        value.write(self);
    }

    pub fn finish(&mut self) {
        self.text.extend(b"]\n");
        if io::stdout().write_all(&self.text).is_err() {
            fail("the result cannot be written");
        }
    }

    #[inline]
    fn peek(&mut self) -> Option<u8> {
        if self.at == self.buffer.len() {
            self.refill();
        }
        self.buffer.get(self.at).copied()
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.clear();
        self.at = 0;
        if io::stdin().take(1 << 16).read_to_end(&mut self.buffer).is_err() {
            fail("the arguments cannot be read");
        }
    }

    #[inline]
    fn get(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.at += 1;
        Some(byte)
    }

    /// Enters the next list, if the case has one.
    fn enter(&mut self) -> Option<()> {
        while self.get().filter(|&byte| byte != b';')? != b'[' {}
        Some(())
    }

    /// Reports whether the list has another item.
    fn more(&mut self) -> bool {
        if self.peek() == Some(b',') {
            self.get();
        }
        !matches!(self.peek(), Some(b']') | None)
    }

    fn read_list(&mut self, mut read_item: impl FnMut(&mut Self)) {
        self.enter();
        while self.more() {
            read_item(self);
        }
        self.get();
    }

    fn read_word(&mut self) -> &str {
        self.word.clear();
        while let Some(byte) = self.peek().filter(|byte| !matches!(byte, b',' | b']')) {
            self.word.push(byte);
            self.at += 1;
        }
        std::str::from_utf8(&self.word).unwrap_or_default()
    }

    fn read_integer(&mut self) -> i128 {
        let negative = self.peek() == Some(b'-');
        self.at += usize::from(negative);
        let mut magnitude = 0;
        while let Some(digit) = self.peek().filter(u8::is_ascii_digit) {
            magnitude = magnitude * 10 + u64::from(digit - b'0');
            self.at += 1;
        }
        i128::from(magnitude) * if negative { -1 } else { 1 }
    }

    /// Reads what follows a backslash. Only control characters come as numbers.
    fn read_escaped(&mut self) -> Option<u8> {
        match self.get()? {
            b'u' => (0..4).try_fold(0, |code, _| Some(code * 16 + char::from(self.get()?).to_digit(16)? as u8)),
            byte => Some(byte),
        }
    }

    fn node<N: Shared>(&mut self, number: usize) -> Rc<RefCell<N>> {
        let nodes = &mut self.tables[N::KIND].nodes;
        while nodes.len() <= number {
            let node: Rc<dyn Any> = Rc::new(RefCell::new(N::blank()));
            nodes.push(Rc::downgrade(&node));
            self.held.push(node);
        }
        let node = nodes[number].upgrade().and_then(|node| node.downcast().ok());
        node.unwrap_or_else(|| fail("an argument is a node that the solution has dropped"))
    }

    fn separate(&mut self) {
        if self.text.last() != Some(&b'[') {
            self.text.push(b',');
        }
    }

    fn open(&mut self) {
        self.separate();
        self.text.push(b'[');
    }
}

fn append_number(text: &mut Vec<u8>, number: impl Debug) {
    let _ = write!(text, "{number:?}"); // a Vec takes everything
}

fn append_link(text: &mut Vec<u8>, kind: usize, number: usize) {
    let _ = write!(text, "\"\\u001e{kind}:{number}\"");
}

macro_rules! numbers {
    ($read:expr, $($number:ty)*) => {$(
        impl Readable for $number {
            fn read(driver: &mut Driver) -> Self {
                $read(driver).unwrap_or_else(|_| fail(concat!("an argument does not fit in ", stringify!($number))))
            }
        }

        impl Writable for $number {
            fn write(&self, driver: &mut Driver) {
                append_number(&mut driver.text, self);
            }
        }
    )*};
}

fn integer<T: TryFrom<i128>>(driver: &mut Driver) -> Result<T, T::Error> {
    T::try_from(driver.read_integer())
}

fn float<T: std::str::FromStr>(driver: &mut Driver) -> Result<T, T::Err> {
    driver.read_word().parse()
}

numbers!(integer, i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
numbers!(float, f32 f64);

impl Readable for bool {
    fn read(driver: &mut Driver) -> Self {
        matches!(driver.read_word(), "true" | "1")
    }
}

impl Writable for bool {
    fn write(&self, driver: &mut Driver) {
        driver.text.extend(if *self { "true" } else { "false" }.bytes());
    }
}

impl Readable for String {
    fn read(driver: &mut Driver) -> Self {
        let mut bytes = Vec::new();
        driver.get();
        while let Some(byte) = driver.get().filter(|&byte| byte != b'"') {
            bytes.extend(if byte == b'\\' { driver.read_escaped() } else { Some(byte) });
        }
        Self::from_utf8(bytes).unwrap_or_else(|_| fail("an argument is not in the encoding UTF-8"))
    }
}

impl Writable for str {
    fn write(&self, driver: &mut Driver) {
        driver.text.push(b'"');
        for byte in self.bytes() {
            match byte {
                b'"' | b'\\' => driver.text.extend([b'\\', byte]),
                0..=0x1f => driver.text.extend(format!("\\u{byte:04x}").bytes()),
                _ => driver.text.push(byte),
            }
        }
        driver.text.push(b'"');
    }
}

impl Writable for String {
    fn write(&self, driver: &mut Driver) {
        self.as_str().write(driver);
    }
}

impl Readable for char {
    fn read(driver: &mut Driver) -> Self {
        String::read(driver).chars().next().unwrap_or_default()
    }
}

impl Writable for char {
    fn write(&self, driver: &mut Driver) {
        self.encode_utf8(&mut [0; 4]).write(driver);
    }
}

impl Writable for () {
    fn write(&self, driver: &mut Driver) {
        driver.text.extend(b"null");
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    fn write(&self, driver: &mut Driver) {
        T::write(self, driver);
    }
}

impl<T: Readable> Readable for Vec<T> {
    fn read(driver: &mut Driver) -> Self {
        let mut items = Self::new();
        driver.read_list(|driver| items.push(T::read(driver)));
        items
    }
}

impl<T: Writable> Writable for [T] {
    fn write(&self, driver: &mut Driver) {
        driver.text.push(b'[');
        for item in self {
            driver.write(item);
        }
        driver.text.push(b']');
    }
}

impl<T: Writable> Writable for Vec<T> {
    fn write(&self, driver: &mut Driver) {
        self.as_slice().write(driver);
    }
}

impl<T: Readable> Readable for Option<T> {
    fn read(driver: &mut Driver) -> Self {
        if driver.peek() == Some(b'n') {
            driver.read_word();
            return None;
        }
        Some(T::read(driver))
    }
}

impl<T: Writable> Writable for Option<T> {
    fn write(&self, driver: &mut Driver) {
        match self {
            Some(value) => value.write(driver),
            None => ().write(driver),
        }
    }
}

impl<N: Shared> Readable for Rc<RefCell<N>> {
    fn read(driver: &mut Driver) -> Self {
        let number = usize::read(driver);
        driver.node(number)
    }
}

impl<N: Shared> Writable for Rc<RefCell<N>> {
    fn write(&self, driver: &mut Driver) {
        let Table { nodes, known, .. } = &mut driver.tables[N::KIND];
        if known.is_empty() {
            // A solution that returns no node does not pay for this.
            known.extend(nodes.iter().enumerate().map(|(number, node)| (node.as_ptr().cast(), (number, 0))));
        }
        let (number, call) = known.entry(Rc::as_ptr(self).cast()).or_insert_with(|| {
            nodes.push(Rc::downgrade(self) as Weak<dyn Any>);
            (nodes.len() - 1, 0)
        });
        if std::mem::replace(call, driver.call) != driver.call {
            driver.unwritten.push(self.clone());
        }
        append_link(&mut driver.text, N::KIND, *number);
    }
}

impl<N: Shared> Row for RefCell<N> {
    fn write_row(self: Rc<Self>, driver: &mut Driver) {
        driver.open();
        driver.write(&self);
        self.borrow().write_fields(driver);
        driver.text.push(b']');
    }
}

impl<N: Boxed> Readable for Box<N> {
    fn read(driver: &mut Driver) -> Self {
        let first = usize::read(driver);
        let rows = &driver.tables[N::KIND].rows;
        let (val, mut link) = rows[first];
        let mut head = Self::new(N::with_val(val));
        let mut last = &mut head;
        for _ in rows {
            match link {
                Some(next) => {
                    last = last.next_mut().insert(Self::new(N::with_val(rows[next].0)));
                    link = rows[next].1;
                }
                None => return head,
            }
        }
        fail("a list of boxes cannot have a cycle")
    }
}

impl<N: Boxed> Writable for Box<N> {
    fn write(&self, driver: &mut Driver) {
        let (table, rows) = (&mut driver.tables[N::KIND], &mut driver.boxed_rows);
        let mut number = table.rows.len() + table.boxes_written;
        append_link(&mut driver.text, N::KIND, number);
        let mut link = Some(&**self);
        while let Some((val, next)) = link.map(N::fields) {
            rows.extend(if rows.is_empty() { "[" } else { ",[" }.bytes());
            append_link(rows, N::KIND, number);
            let _ = write!(rows, ",{val},");
            number += 1;
            match next {
                Some(_) => append_link(rows, N::KIND, number),
                None => rows.extend(b"null"),
            }
            rows.push(b']');
            link = next;
        }
        table.boxes_written = number - table.rows.len();
    }
}
